#include <algorithm>
#include <cstdio>
#include <functional>
#include <numbers>

#include "base/random.hpp"
#include "image/resample.hpp"
#include "iris/irises.hpp"
#include "matching/calibration.hpp"
#include "matching/iris_methods.hpp"
#include "study/metrics.hpp"
#include "support/jpeg.hpp"
#include "topoprint/image/decode.hpp"

// The figures of docs/iris.md, on the IIT Delhi Iris Database. Refusals count as errors.
namespace topoprint::test {
namespace {

using Spoiler = std::function<GrayImage(const GrayImage&)>;

struct Iris {
  std::uint32_t eye = 0;
  std::optional<EulerCurves> curves;
};

std::vector<Iris> measure(const char* set, int first, int last, const Spoiler& spoil = std::identity()) {
  std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(reference_path("data") / set),
                                           {});
  std::ranges::sort(paths);
  std::vector<Iris> irises;
  for (const auto& path : paths) {
    const std::string name = path.filename().string();
    const int subject = std::stoi(name);
    if (subject < first || subject > last) continue;
    Iris& iris =
        irises.emplace_back(Iris{static_cast<std::uint32_t>(2 * subject + (name[3] == 'R' ? 1 : 0))});
    error_of([&] { iris.curves = curves_of(spoil(read_gray(path))); });
  }
  return irises;
}

struct Fitted {
  std::vector<float> mean;
  Calibration calibration;
};

std::vector<Trial> all_pairs(const std::vector<Iris>& irises, const std::vector<float>& mean) {
  std::vector<EulerCode> codes;
  std::vector<Trial> trials;
  for (const Iris& iris : irises) {
    const EulerCode code = iris.curves ? euler_code(*iris.curves, mean) : EulerCode();
    for (std::size_t i = 0; i < codes.size(); ++i) {
      const bool usable = iris.curves && irises[i].curves;
      trials.push_back(
          {usable ? compare_euler_codes(code, codes[i]).score : kFailedScore, iris.eye, irises[i].eye});
    }
    codes.push_back(code);
  }
  return trials;
}

const Fitted& fitted_on_first_photos() {
  static const Fitted fitted = [] {
    const auto irises = measure("iitd_eyes", 1, 56);
    std::vector<EulerCurves> population;
    for (const Iris& iris : irises) {
      if (iris.curves) population.push_back(*iris.curves);
    }
    const auto mean = fit_population_mean(population);
    std::vector<double> strangers;
    for (const Trial& trial : all_pairs(irises, mean)) {
      if (!trial.genuine()) strangers.push_back(trial.score);
    }
    return Fitted{mean, calibrate({strangers})};
  }();
  return fitted;
}

/// It is fitted on the strips of subjects 1 to 112.
Fitted built_in() {
  const Model model;
  return {iris_population_mean(model.data()), model.data().fitted("iris-euler").calibration};
}

struct Figures {
  ErrorRates rates;
  double false_at_1e3 = 0;
  double false_at_1e4 = 0;
};

Figures figures_of(const std::string& title, const std::vector<Iris>& irises, const Fitted& fitted) {
  const auto trials = all_pairs(irises, fitted.mean);
  const auto accepted = [&](bool genuine, double rate) {
    const double threshold = fitted.calibration.score_at(rate);
    const auto count = [&](double least) {
      return static_cast<double>(std::ranges::count_if(
          trials, [&](const Trial& trial) { return trial.genuine() == genuine && trial.score >= least; }));
    };
    return count(threshold) / count(kFailedScore);
  };
  const Figures figures{error_rates(RankedTrials(trials)), accepted(false, 1e-3), accepted(false, 1e-4)};
  std::printf(
      "%s: %zu pairs, %td refused, EER %.2f%%, FMR1000 %.2f%%, false matches %.3f%% and %.4f%%, owners "
      "%.1f%%\n",
      title.c_str(), trials.size(),
      std::ranges::count_if(irises, [](const Iris& iris) { return !iris.curves; }), 100 * figures.rates.eer,
      100 * figures.rates.fmr1000, 100 * figures.false_at_1e3, 100 * figures.false_at_1e4,
      100 * accepted(true, 1e-4));
  return figures;
}

GrayImage compressed(const GrayImage& image, int quality) {
  const auto in_byte = [](float gray) { return static_cast<std::uint8_t>(std::clamp(gray, 0.0F, 255.0F)); };
  return to_gray(decode_image(jpeg_of(map_pixels(in_byte, image), quality)));
}

/// Scaled by 0.7 to 3, tilted by up to 15°, put anywhere on a plain or a cloudy ground, and saved as JPEG.
GrayImage moved(const GrayImage& photo) {
  constexpr float kGround = -1000;
  Random random(hash_values(photo.values));
  const GrayImage scaled = rescale(photo, random.uniform(0.7, 3));
  const GrayImage turned = rotate(scaled, random.uniform(-15, 15) * std::numbers::pi / 180, kGround);
  const Pixel room{static_cast<int>(random.below(400)), static_cast<int>(random.below(300))};
  const Pixel corner{-static_cast<int>(random.below(room.x + 1)),
                     -static_cast<int>(random.below(room.y + 1))};
  const GrayImage placed = crop(turned, corner, turned.width + room.x, turned.height + room.y, kGround);
  GrayImage clouds = random.below(2) == 0 ? GrayImage(1, 1) : GrayImage(12, 9);
  for (float& gray : clouds.values) gray = static_cast<float>(random.uniform(0, 255));
  const auto over = [](float gray, float ground) { return gray == kGround ? ground : gray; };
  return compressed(map_pixels(over, placed, resize(clouds, placed.width, placed.height)),
                    60 + static_cast<int>(random.below(31)));
}

class IrisAccuracy : public testing::Test {
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "too slow under the sanitizers";
#endif
    SKIP_WITHOUT_REFERENCE_DATA();
  }
};

TEST_F(IrisAccuracy, OnPhotos) {
  const Figures figures = figures_of("Photos", measure("iitd_eyes", 57, 112), fitted_on_first_photos());
  EXPECT_LE(figures.rates.eer, 0.003);
  EXPECT_LE(figures.rates.fmr1000, 0.004);
  EXPECT_LE(figures.false_at_1e3, 3e-3);
  EXPECT_LE(figures.false_at_1e4, 3e-4);
}

TEST_F(IrisAccuracy, OnMovedPhotos) {
  EXPECT_LE(
      figures_of("Moved photos", measure("iitd_eyes", 57, 112, moved), fitted_on_first_photos()).rates.eer,
      0.003);
}

TEST_F(IrisAccuracy, OnHoodedPhotos) {
  int count = 0;
  const auto hood_one_in_five = [&](const GrayImage& photo) {
    if (++count % 5 != 0) return photo;
    // From long lashes over the top of the pupil, to short ones over all but its bottom fifth.
    const float radii = static_cast<float>(Random(count).uniform(-1, 0.6));
    return hooded(photo, radii, 1 - radii);
  };
  const Figures figures =
      figures_of("Hooded photos", measure("iitd_eyes", 57, 112, hood_one_in_five), fitted_on_first_photos());
  EXPECT_LE(figures.rates.eer, 0.003);
  EXPECT_LE(figures.false_at_1e3, 3e-3);
  EXPECT_LE(figures.false_at_1e4, 3e-4);
}

TEST_F(IrisAccuracy, OnStrips) {
  EXPECT_LE(figures_of("Strips", measure("iitd_normalized", 113, 224), built_in()).rates.eer, 0.0075);
}

TEST_F(IrisAccuracy, OnPrintsAndSlicesOfThem) {
  int prints = 0, slices_passed = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(reference_path("data"))) {
    if (!file.path().parent_path().filename().string().starts_with("fvc")) continue;
    const GrayImage print = read_gray(file.path());
    EXPECT_FALSE(shows_iris(print)) << file.path();
    slices_passed += shows_iris(crop(print, {0, print.height / 2 - 24}, print.width, 48)) ? 1 : 0;
    ++prints;
  }
  std::printf("Slices of prints: %d of %d pass\n", slices_passed, prints);
  EXPECT_LE(slices_passed, prints / 50);
}

TEST_F(IrisAccuracy, OnMaskedStrips) {
  const std::array names{"Sectors", "Lids", "Outer half", "Chequer"};
  for (std::size_t i = 0; i < kStripMasks.size(); ++i) {
    for (const int gray : {0, 128, 255}) {
      for (const bool is_jpeg : {false, true}) {
        const auto mask = [&](const GrayImage& strip) {
          const GrayImage masked = painted(strip, static_cast<float>(gray), kStripMasks[i]);
          return is_jpeg ? compressed(masked, 75) : masked;
        };
        // 21,525 pairs of strangers. They start after 140 and 144, which seem to be one eye.
        const Figures figures = figures_of(
            std::string(names[i]) + " in grey " + std::to_string(gray) + (is_jpeg ? " as JPEG" : ""),
            measure("iitd_normalized", 145, 186, mask), built_in());
        EXPECT_LE(figures.rates.eer, 0.05);
        EXPECT_LE(figures.false_at_1e3, 3e-3);
        EXPECT_LE(figures.false_at_1e4, 3e-4);
      }
    }
  }
}

}  // namespace
}  // namespace topoprint::test

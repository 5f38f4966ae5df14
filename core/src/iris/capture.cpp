#include "iris/capture.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "iris/lookalikes.hpp"
#include "iris/stages.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

// Where eyes stop matching their owners, and where they match as well as any. Measured by blurring, shrinking
// and masking the IIT Delhi photos of subjects 1 to 56.
constexpr float kWorstBlur = 10;  ///< As `UnwrappedEye::blur`. Those photos have 2 to 6.5.
constexpr float kGoodBlur = 3;
constexpr float kLeastRadius = 30;  ///< Of the iris, in pixels.
constexpr float kGoodRadius = 80;
constexpr float kLeastShare = 0.04F;  ///< The mean weight, which is 0.3 to 0.8 in those photos.
constexpr float kGoodShare = 0.6F;
constexpr float kPaperGray = 190;
/// On paper, a ring is taken for ridges sooner. Those of eyes on a white ground stay under −4.
constexpr float kMostOddsOnPaper = -2;
constexpr float kLeastOpenShare = 0.12F;  ///< Of the iris, between the lids.

template <class T>
float mean_of(const Grid<T>& grid) {
  return static_cast<float>(std::accumulate(grid.values.begin(), grid.values.end(), 0.0) /
                            static_cast<double>(grid.size()));
}

[[noreturn]] void refuse_closed_eye() {
  throw Error(ErrorCode::eye_closed,
              "the eye is closed, or too little of its pupil shows; open it wide, in good light");
}

struct SeenEye {
  UnwrappedEye eye;
  IrisTexture texture;
};

/// An open eye of any quality: the first that is sharp, by the cheapest search that finds one.
std::optional<SeenEye> see_eye(const Pyramid& pyramid) {
  const float most_odds =
      median_of(pyramid.level(pyramid.size() - 1).values) > kPaperGray ? kMostOddsOnPaper : 0;
  std::optional<SeenEye> seen;
  const auto is_sharp_eye = [&](const std::optional<EyeCircles>& circles) {
    if (!circles) return false;
    UnwrappedEye eye = unwrap_eye(pyramid.level(0), *circles);
    if (!eye.has_grays_of_iris) return false;
    IrisTexture texture = iris_texture(eye.strip, eye.visible);
    // A hole punched through a fingerprint has the outlines of an eye.
    if (lookalike_odds(texture) > most_odds) return false;
    const bool is_sharp = eye.blur <= kWorstBlur;
    if (is_sharp || !seen) seen = {std::move(eye), std::move(texture)};
    return is_sharp;
  };
  if (is_sharp_eye(locate_open_eye(pyramid)) || is_ridged_throughout(pyramid) ||
      is_sharp_eye(locate_hooded_eye(pyramid)))
    return seen;
  if (const auto filled = with_highlights_filled(pyramid)) {
    const Pyramid matt(*filled);
    if (!is_sharp_eye(locate_open_eye(matt))) is_sharp_eye(locate_hooded_eye(matt));
  }
  return seen;
}

SeenEye usable_eye(const GrayImage& photo) {
  require_gray_scale(photo);
  const Pyramid pyramid(photo);
  auto seen = see_eye(pyramid);
  if (!seen && shows_closed_eye(pyramid)) refuse_closed_eye();
  if (!seen) {
    throw Error(
        ErrorCode::not_an_iris_strip,
        "no eye was found in this " + std::to_string(photo.width) + "x" + std::to_string(photo.height) +
            " image; give a close photo of an open eye whose pupil is darker than its iris" +
            (is_shaped_like_strip(photo) ? "" : ", or an unwrapped strip at least 3 times as wide as high"));
  }
  const UnwrappedEye& eye = seen->eye;
  if (eye.radius < kLeastRadius) {
    throw Error(ErrorCode::too_little_iris, "the iris is too small, at " +
                                                std::to_string(static_cast<int>(2 * eye.radius)) +
                                                " pixels across; come closer, so that it has at least " +
                                                std::to_string(static_cast<int>(2 * kLeastRadius)));
  }
  if (eye.blur > kWorstBlur)
    throw Error(ErrorCode::eye_blurred,
                "the eye is too blurred to show its iris; hold still, and focus on it");
  if (mean_of(eye.visible) < kLeastOpenShare) refuse_closed_eye();
  if (mean_of(seen->texture.weight) < kLeastShare)
    throw Error(ErrorCode::too_little_iris,
                "the iris shows no texture; light it better, with near-infrared light if it is dark");
  return std::move(*seen);
}

bool is_taken_for_strip(const GrayImage& image) {
  constexpr int kTallestStrip = 150;  // Pixels. A taller one may be a photo of both eyes.
  if (!is_shaped_like_strip(image)) return false;
  return image.height <= kTallestStrip || !is_on_gray_scale(image) || !locate_open_eye(Pyramid(image));
}

IrisTexture checked_strip(const GrayImage& strip) {
  IrisTexture texture = iris_texture(strip);
  if (mean_of(texture.weight) < kLeastShare)
    refuse_strip(strip,
                 "has too little iris texture: nearly all of it is masked, flat, or in a few tones as text "
                 "and barcodes are");
  if (lookalike_odds(texture) > 0)
    refuse_strip(strip, "shows text, a barcode, stripes or a finger's ridges, not an iris");
  return texture;
}

/// Where a value lies between a limit and what is good, from 0 to 1.
float merit(float value, float limit, float good) {
  return std::clamp((value - limit) / (good - limit), 0.0F, 1.0F);
}

}  // namespace

bool shows_iris(const GrayImage& image) {
  if (!is_on_gray_scale(image)) return false;
  if (!is_taken_for_strip(image)) {
    const Pyramid pyramid(image);
    return see_eye(pyramid) || shows_closed_eye(pyramid);
  }
  try {
    checked_strip(image);
    return true;
  } catch (const Error&) {
    return false;
  }
}

UnwrappedEye find_eye(const GrayImage& photo) { return usable_eye(photo).eye; }

Grid<std::uint8_t> masked_strip(const UnwrappedEye& eye) {
  auto strip = map_pixels(
      [](float gray) { return static_cast<std::uint8_t>(std::clamp(gray + 0.5F, 0.0F, 255.0F)); }, eye.strip);
  int sum = 0, count = 0;
  for (std::size_t i = 0; i < strip.size(); ++i) {
    sum += eye.visible.values[i] * strip.values[i];
    count += eye.visible.values[i];
  }
  const auto paint = static_cast<std::uint8_t>(std::min(255, sum / std::max(1, count) + 1));
  return map_pixels([=](std::uint8_t gray, std::uint8_t visible) { return visible != 0 ? gray : paint; },
                    strip, eye.visible);
}

GrayImage strip_of(const GrayImage& image) {
  return is_taken_for_strip(image) ? image : to_gray(masked_strip(find_eye(image)));
}

IrisCapture capture_iris(const GrayImage& image) {
  if (is_taken_for_strip(image)) return {.texture = checked_strip(image)};
  auto [eye, texture] = usable_eye(image);
  return {std::move(eye), std::move(texture)};
}

IrisRecord record_of(const IrisCapture& capture) {
  IrisRecord record{euler_curves(euler_maps(capture.texture))};
  if (capture.eye) {
    record.radius = static_cast<std::uint16_t>(std::round(capture.eye->radius));
    record.blur = static_cast<std::uint8_t>(std::max(0.0F, 10 * capture.eye->blur + 0.5F));
  }
  return record;
}

IrisQuality iris_quality(const IrisRecord& record) {
  constexpr float kNoFault = 0.8F;
  struct Aspect {
    float merit = 0;
    std::string_view advice;
  };
  const bool is_eye = record.radius > 0;
  const std::array<Aspect, 3> aspects{
      {{merit(mean_of(record.curves.weight) * EulerCurves::kWeightUnit, kLeastShare, kGoodShare),
        "Open the eye wider, and keep lashes and reflections off the iris."},
       {merit(record.blur / 10.0F, kWorstBlur, kGoodBlur), "Hold still, and focus on the iris."},
       {is_eye ? merit(record.radius, kLeastRadius, kGoodRadius) : 1,
        "Come closer, so that the iris is larger."}}};
  const Aspect worst = std::ranges::min(aspects, {}, &Aspect::merit);
  return {static_cast<int>(std::round(100 * aspects[0].merit * aspects[1].merit * aspects[2].merit)),
          worst.merit < kNoFault ? worst.advice : "The iris is clear."};
}

}  // namespace topoprint

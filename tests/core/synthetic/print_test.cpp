#include "topoprint/synthetic/print.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "image/filters.hpp"
#include "image/resample.hpp"
#include "support/data.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::test {
namespace {

constexpr std::array<Pixel, 8> kRing{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

GrayImage clean_print(int finger, std::optional<PrintPattern> pattern = {}, PrintPose pose = {}) {
  return to_gray(synthesize_print({.finger = finger, .pattern = pattern, .pose = pose, .quality = 1}));
}

/// Whether a pixel lies in the middle of an upright print, clear of its fading rim.
bool is_inside(int x, int y) { return std::hypot((x - 150) / 102.0, (y - 150) / 128.0) < 1; }

/// Positive on ridges.
Grid<float> band_pass(const GrayImage& print) {
  return map_pixels(std::minus<>(), gaussian_blur(print, 5), gaussian_blur(print, 1.5F));
}

double correlation(const GrayImage& first, const GrayImage& second) {
  const auto a = band_pass(first).values;
  const auto b = band_pass(second).values;
  const auto dot = [](const auto& u, const auto& v) {
    return std::inner_product(u.begin(), u.end(), v.begin(), 0.0);
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

std::array<int, 8> ring_of(const Mask& mask, int x, int y) {
  std::array<int, 8> ring{};
  for (int i = 0; i < 8; ++i) ring[i] = mask(x + kRing[i].x, y + kRing[i].y);
  return ring;
}

int branches(const std::array<int, 8>& ring) {
  int count = 0;
  for (int i = 0; i < 8; ++i) count += ring[i] < ring[(i + 1) % 8] ? 1 : 0;
  return count;
}

/// Zhang and Suen's thinning.
Mask skeleton_of(Mask mask) {
  for (int pass = 0; pass < 10; ++pass) {
    const Mask before = mask;
    const int side = pass % 2 * 4;
    for (int y = 1; y + 1 < mask.height; ++y) {
      for (int x = 1; x + 1 < mask.width; ++x) {
        if (before(x, y) == 0) continue;
        const auto ring = ring_of(before, x, y);
        const int neighbours = std::accumulate(ring.begin(), ring.end(), 0);
        const bool sheltered =
            ring[side + 2] * ring[(side + 4) % 8] * (ring[side] + ring[(side + 6) % 8]) > 0;
        if (neighbours >= 2 && neighbours <= 6 && branches(ring) == 1 && !sheltered) mask(x, y) = 0;
      }
    }
  }
  return mask;
}

/// Ends and forks of the thinned ridges. Two that nearly touch are a crease's gap or a spur, and do not
/// count.
int count_minutiae(const GrayImage& print) {
  const Mask skeleton =
      skeleton_of(map_pixels([](float v) -> std::uint8_t { return v > 0; }, band_pass(print)));
  std::vector<Pixel> found;
  for (int y = 0; y < print.height; ++y) {
    for (int x = 0; x < print.width; ++x) {
      if (is_inside(x, y) && skeleton(x, y) != 0 && branches(ring_of(skeleton, x, y)) != 2)
        found.push_back({x, y});
    }
  }
  return static_cast<int>(std::ranges::count_if(found, [&](Pixel a) {
    return std::ranges::count_if(found, [&](Pixel b) { return std::hypot(a.x - b.x, a.y - b.y) < 8; }) == 1;
  }));
}

/// Half turns of the ridge direction around a circle in the middle of the print: the cores inside it.
int poincare_index(const GrayImage& print, float radius) {
  Grid<float> cosine(print.width, print.height);
  Grid<float> sine(print.width, print.height);
  for (int y = 1; y + 1 < print.height; ++y) {
    for (int x = 1; x + 1 < print.width; ++x) {
      const float dx = print(x + 1, y) - print(x - 1, y);
      const float dy = print(x, y + 1) - print(x, y - 1);
      cosine(x, y) = dx * dx - dy * dy;
      sine(x, y) = 2 * dx * dy;
    }
  }
  cosine = gaussian_blur(cosine, 5);
  sine = gaussian_blur(sine, 5);
  const auto doubled_angle = [&](int degrees) {
    const float radians = static_cast<float>(degrees) * std::numbers::pi_v<float> / 180;
    const Point at{150 + radius * std::cos(radians), 135 + radius * std::sin(radians)};
    return std::atan2(sample_bilinear(sine, at.x, at.y), sample_bilinear(cosine, at.x, at.y));
  };
  double turns = 0;
  for (int degrees = 0; degrees < 360; ++degrees) {
    turns +=
        std::remainder((doubled_angle(degrees + 1) - doubled_angle(degrees)) / (2 * std::numbers::pi), 1);
  }
  return static_cast<int>(std::lround(turns));
}

TEST(SyntheticPrint, DependsOnlyOnItsOptions) {
  const auto print = synthesize_print({.seed = 3, .finger = 1, .impression = 2});
  EXPECT_EQ(print.width, 300);
  EXPECT_EQ(print.height, 300);
  EXPECT_NE(print, synthesize_print({.seed = 4, .finger = 1, .impression = 2}));
  EXPECT_NE(print, synthesize_print({.seed = 3, .finger = 1, .impression = 3}));
  EXPECT_EQ(print, synthesize_print({.seed = 3, .finger = 1, .impression = 2}));
}

TEST(SyntheticPrint, HasTwentyToSixtyEndingsAndForks) {
  for (int finger = 0; finger < 18; ++finger) {
    const int count = count_minutiae(clean_print(finger, kPrintPatterns[finger % 3].value));
    EXPECT_TRUE(count >= 20 && count <= 60) << "finger " << finger << " has " << count;
  }
}

TEST(SyntheticPrint, HasTheCoresOfItsPattern) {
  for (int finger = 0; finger < 3; ++finger) {
    EXPECT_EQ(poincare_index(clean_print(finger, PrintPattern::arch), 55), 0);
    EXPECT_EQ(poincare_index(clean_print(finger, PrintPattern::loop), 55), 1);
    EXPECT_EQ(poincare_index(clean_print(finger, PrintPattern::whorl), 55), 2);
  }
}

TEST(SyntheticPrint, FingersOfOnePatternHaveUnrelatedRidges) {
  const GrayImage first = clean_print(0, PrintPattern::arch);
  for (int finger = 1; finger < 5; ++finger) {
    EXPECT_LT(std::abs(correlation(first, clean_print(finger, PrintPattern::arch))), 0.2);
  }
}

TEST(SyntheticPrint, PoseMovesAndTurnsTheSameRidges) {
  const GrayImage upright = clean_print(5);
  EXPECT_GT(correlation(upright, crop(clean_print(5, {}, {.x = 12, .y = -5}), {12, -5}, 300, 300, 252.0F)),
            0.9);
  const GrayImage turned = rotate(upright, std::numbers::pi / 2, 252);
  EXPECT_GT(correlation(crop(turned, {0, 0}, 300, 300), clean_print(5, {}, {.degrees = 90})), 0.9);
}

TEST(SyntheticPrint, ResolutionScalesTheSameRidges) {
  const auto large = synthesize_print(
      {.finger = 5, .width = 600, .height = 600, .dpi = 1000, .pose = PrintPose{}, .quality = 1});
  EXPECT_GT(correlation(clean_print(5), resize(to_gray(large), 300, 300)), 0.9);
}

TEST(SyntheticPrint, RefusesNonsense) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  for (const SyntheticPrintOptions& options : std::vector<SyntheticPrintOptions>{
           {.finger = -1}, {.width = 0}, {.dpi = kNan}, {.pose = PrintPose{.x = kNan}}, {.quality = 1.5F}}) {
    EXPECT_EQ(error_code_of([&] { synthesize_print(options); }), ErrorCode::invalid_argument);
  }
  EXPECT_EQ(error_code_of([] { synthesize_print({.width = 9000, .height = 9000}); }),
            ErrorCode::limit_exceeded);
  EXPECT_EQ(synthesize_print({.width = 1, .height = 1}).size(), 1U);
}

}  // namespace
}  // namespace topoprint::test

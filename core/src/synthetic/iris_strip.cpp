#include "synthetic/iris_strip.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/filters.hpp"
#include "image/resample.hpp"
#include "synthetic/drawing.hpp"
#include "topoprint/base/error.hpp"

// Lengths are in pixels and tones in grey levels, chosen to look like near-infrared strips.
// x is the angle, which wraps around, and y runs from the pupil outwards.
namespace topoprint {
namespace {

using namespace drawing;

constexpr int kWidth = 432;
constexpr int kHeight = 48;
constexpr float kRadiansPerColumn = kTurn / kWidth;
constexpr float kLashTone = 22;

/// The signed distance from `from` to `x`, the short way round.
float around(float x, float from) { return std::remainder(x - from, static_cast<float>(kWidth)); }

Grid<float> blur_ring(const Grid<float>& grid, float sigma_x, float sigma_y) {
  return filter_separable(grid, gaussian_taps(sigma_x, Border::wrap), gaussian_taps(sigma_y));
}

/// Smooth noise with a standard deviation near 1.
Grid<float> smooth_noise(Random& random, float sigma_x, float sigma_y) {
  Grid<float> white(kWidth, kHeight);
  const float reach = std::sqrt(12 * std::numbers::pi_v<float> * sigma_x * sigma_y);
  for (float& value : white.values) value = draw(random, -reach, reach);
  return blur_ring(white, sigma_x, sigma_y);
}

/// Blends a soft ellipse of one tone into the picture.
void paint_spot(Grid<float>& picture, Point centre, Point radii, float tone, float opacity) {
  const Point reach{2 * radii.x, 2 * radii.y};
  for (int y = std::max(0, static_cast<int>(centre.y - reach.y)); y < kHeight && y <= centre.y + reach.y;
       ++y) {
    for (auto x = static_cast<int>(std::floor(centre.x - reach.x)); x <= centre.x + reach.x; ++x) {
      const float distance = std::hypot((x - centre.x) / radii.x, (y - centre.y) / radii.y);
      float& pixel = picture((x + kWidth) % kWidth, y);
      pixel = std::lerp(pixel, tone, opacity * soft_step(2 * (1 - distance)));
    }
  }
}

/// The eye turns, the pupil dilates, and the circles that unwrap the iris sit a little off centre.
Grid<float> unwrap(const Grid<float>& iris, Random& random) {
  const float turn = draw(random, -6, 6);
  const float dilation = draw(random, -1.5, 1.5);
  const float off_centre = draw(random, 0, 1.4);
  const float direction = draw(random, 0, kWidth);
  Grid<float> strip(kWidth, kHeight);
  for (int x = 0; x < kWidth; ++x) {
    const float angle = (x - direction) * kRadiansPerColumn;
    const float source_x = std::fmod(x + turn + off_centre * std::sin(angle) + kWidth, float{kWidth});
    const float drift = off_centre * std::cos(angle);
    for (int y = 0; y < kHeight; ++y) {
      const float radius = static_cast<float>(y) / kHeight;
      strip(x, y) = sample_bilinear(iris, source_x, y + drift + 4 * dilation * radius * (1 - radius));
    }
  }
  return strip;
}

/// Unwrapped, a lid's nearly straight margin is an arch that rises from the outer edge.
struct Eyelid {
  float centre = 0;
  float height = 0;
  int lashes = 0;

  [[nodiscard]] float margin(float x) const {
    const float offset = around(x, centre);
    return kHeight - height + offset * offset / 170;
  }
};

void paint_eyelid(Grid<float>& strip, const Eyelid& lid, Random& random) {
  const auto skin = smooth_noise(random, 5, 1.2F);
  for (int x = 0; x < kWidth; ++x) {
    const float margin = lid.margin(static_cast<float>(x));
    for (int y = 0; y < kHeight; ++y) {
      const float depth = y - margin;
      const float shaded = strip(x, y) * (1 - 0.6F * soft_step((depth + 2) / 4));
      strip(x, y) = std::lerp(shaded, 200 + 6 * skin(x, y), soft_step((depth - 3) / 2.5F));
    }
  }
  for (int lash = 0; lash < lid.lashes; ++lash) {
    const float offset = draw(random, -60, 60);
    Point tip{lid.centre + offset, lid.margin(lid.centre + offset) + draw(random, 2, 7)};
    float lean = offset / 70 + draw(random, -0.4, 0.4);
    const float curl = draw(random, -0.04, 0.04);
    for (float left = draw(random, 8, 20); left > 0; left -= 0.7F, lean += curl) {
      paint_spot(strip, tip, {0.9F, 0.9F}, kLashTone, std::min(0.7F, left / 8));
      tip = {tip.x + 0.7F * std::sin(lean), tip.y - 0.7F * std::cos(lean)};
    }
  }
}

Grid<std::uint8_t> photograph(Grid<float> strip, Random& random) {
  for (std::size_t highlights = 1 + random.below(2); highlights > 0; --highlights) {
    const Point centre{draw(random, 0, kWidth), draw(random, 4, 26)};
    paint_spot(strip, centre, {draw(random, 3, 6), draw(random, 2, 3.5)}, 330, 1);
  }
  const float focus = draw(random, 0.4, 0.9);
  strip = blur_ring(strip, focus, focus);
  const float exposure = draw(random, 0.88, 1.12);
  const float lit_side = draw(random, 0, kWidth);
  Grid<std::uint8_t> photo(kWidth, kHeight);
  for (int x = 0; x < kWidth; ++x) {
    const float light = exposure * (1 + 0.1F * std::cos((x - lit_side) * kRadiansPerColumn));
    for (int y = 0; y < kHeight; ++y) {
      const double gray = light * strip(x, y) + 4 * random.normal();
      photo(x, y) = static_cast<std::uint8_t>(std::lround(std::clamp(gray, 0.0, 255.0)));
    }
  }
  return photo;
}

}  // namespace

Grid<float> draw_iris(Random random) {
  const auto fibres = smooth_noise(random, 1.1F, 4);
  const auto grain = smooth_noise(random, 1.2F, 1.1F);
  const auto mottle = smooth_noise(random, 3.2F, 2.6F);
  const auto furrows = smooth_noise(random, 14, 0.9F);
  const auto pigment = smooth_noise(random, 14, 9);
  const float tone = draw(random, 110, 145);
  const float collarette = draw(random, 12, 20);
  Grid<float> iris(kWidth, kHeight);
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      const float beyond = y - collarette - 2 * mottle(x, kHeight / 2);
      const float outer = soft_step(beyond / 6);
      const float pupil_ruff = soft_step((1 + 0.7F * grain(x, kHeight / 2) - y) / 2);
      iris(x, y) = tone + std::lerp(17.0F, 6.0F, outer) * fibres(x, y) + 9 * grain(x, y) + 11 * mottle(x, y) +
                   7 * soft_step((y - 34.0F) / 6) * furrows(x, y) + 8 * pigment(x, y) +
                   16 * std::exp(-beyond * beyond / 10) - 70 * pupil_ruff;
    }
  }
  for (std::size_t crypts = 25 + random.below(30); crypts > 0; --crypts) {
    const Point centre{draw(random, 0, kWidth), collarette + draw(random, -7, 14)};
    const Point radii{draw(random, 1.5, 4.5), draw(random, 2, 5)};
    paint_spot(iris, centre, radii, 50, draw(random, 0.4, 0.8));
  }
  return iris;
}

Grid<std::uint8_t> synthesize_iris_strip(std::uint64_t seed, int subject, int impression) {
  require(subject >= 0 && impression >= 0, "the subject and the impression cannot be negative");
  Random person(seed, subject);
  Random sitting(person.next(), impression);
  const float droop = draw(person, 2, 20);

  Grid<float> strip = unwrap(draw_iris(person), sitting);
  const Eyelid upper{0.75F * kWidth + draw(sitting, -8, 8), droop + draw(sitting, -4, 5), 45};
  const Eyelid lower{0.25F * kWidth + draw(sitting, -8, 8), droop / 2 + draw(sitting, -5, 3), 5};
  paint_eyelid(strip, upper, sitting);
  paint_eyelid(strip, lower, sitting);
  return photograph(std::move(strip), sitting);
}

}  // namespace topoprint

#include <algorithm>
#include <cmath>

#include "image/filters.hpp"
#include "image/resample.hpp"
#include "synthetic/print_stages.hpp"

namespace topoprint::print_stages {
namespace {

/// Brings ridges to one height. Filtering leaves them faint at cores, deltas, endings and forks.
Grid<float> level_ridges(const Grid<float>& ridges) {
  const auto energy = gaussian_blur(map_pixels([](float value) { return value * value; }, ridges), 1.0F);
  return map_pixels([](float value, float mean) { return value / std::sqrt(2 * mean + 0.02F); }, ridges,
                    energy);
}

/// Lowers a round patch of skin by `depth` at its centre, and by nothing at `radius`.
void dent(Grid<float>& skin, Point centre, float radius, float depth) {
  for (int y = static_cast<int>(centre.y - radius); y <= static_cast<int>(centre.y + radius); ++y) {
    for (int x = static_cast<int>(centre.x - radius); x <= static_cast<int>(centre.x + radius); ++x) {
      const float dx = (static_cast<float>(x) - centre.x) / radius;
      const float dy = (static_cast<float>(y) - centre.y) / radius;
      const float inside = std::max(0.0F, 1 - dx * dx - dy * dy);
      if (skin.contains(x, y)) skin(x, y) -= depth * inside * inside;
    }
  }
}

Point draw_place(Random& random) { return {draw(random, 0, kSkinWidth), draw(random, 0, kSkinHeight)}; }

/// Sweat pores lie along the crests. A pore lowers its own crest, so the next one keeps its distance.
void add_pores(Grid<float>& skin, Random& random) {
  constexpr int kAttempts = 8000;
  constexpr float kCrest = 0.86F;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const Point place = draw_place(random);
    const float size = draw(random, 0.55, 1);
    if (sample_bilinear(skin, place.x, place.y) > kCrest) dent(skin, place, 2.4F * size, 1.6F * size);
  }
}

/// Fine creases, mostly across the finger, that taper at both ends.
void add_creases(Grid<float>& skin, Random& random) {
  const std::size_t count = 2 + random.below(7);
  for (std::size_t crease = 0; crease < count; ++crease) {
    Point place = draw_place(random);
    float heading = draw(random, -0.7, 0.7);
    const float depth = draw(random, 0.35, 0.8);
    const auto length = static_cast<int>(draw(random, 30, 120));
    for (int step = 0; step < length; ++step) {
      const float progress = static_cast<float>(step) / static_cast<float>(length);
      dent(skin, place, 2.4F, depth * 4 * progress * (1 - progress));
      heading += draw(random, -0.05, 0.05);
      place = {place.x + std::cos(heading), place.y + std::sin(heading)};
    }
  }
}

/// Real ridges waver from side to side, and swell and narrow along their length.
Grid<float> roughen(const Grid<float>& smooth, Random& random) {
  constexpr float kWaver = 0.65F;
  constexpr float kSwelling = 0.24F;
  const auto waver_x = smooth_noise(kSkinWidth, kSkinHeight, 9, random);
  const auto waver_y = smooth_noise(kSkinWidth, kSkinHeight, 9, random);
  Grid<float> skin = smooth_noise(kSkinWidth, kSkinHeight, 4.5F, random);
  for (int y = 0; y < kSkinHeight; ++y) {
    for (int x = 0; x < kSkinWidth; ++x) {
      skin(x, y) =
          kSwelling * skin(x, y) + sample_bilinear(smooth, static_cast<float>(x) + kWaver * waver_x(x, y),
                                                   static_cast<float>(y) + kWaver * waver_y(x, y));
    }
  }
  return skin;
}

}  // namespace

Grid<float> smooth_noise(int width, int height, float grain, Random& random) {
  return resize(noise_lattice(width, height, grain, random), width, height);
}

Grid<float> sculpt_skin(const Grid<float>& ridges, Random& random) {
  Grid<float> skin = resize(level_ridges(ridges), kSkinWidth, kSkinHeight);
  add_pores(skin, random);
  add_creases(skin, random);
  return roughen(skin, random);
}

}  // namespace topoprint::print_stages

#include <algorithm>
#include <cmath>

#include "synthetic/photo_stages.hpp"

namespace topoprint::photo_stages {
namespace {

/// Places are in thousandths of the shorter side, on which a finger's ridges are 7 to 18 apart.
class Canvas {
 public:
  Canvas(int width, int height, Random& random)
      : width_(width),
        height_(height),
        unit_(static_cast<float>(std::min(width, height)) / 1000),
        angle_(draw(random, 0, kTurn)) {}

  [[nodiscard]] Grid<float> noise(float grain, Random& random) const {
    return smooth_noise(width_, height_, std::max(1.0F, grain * unit_), random);
  }

  /// Calls `tone_at` with each pixel's index and its place in a frame turned about the middle.
  [[nodiscard]] Grid<float> paint(const auto& tone_at) const {
    Grid<float> picture(width_, height_);
    const Point along{std::cos(angle_) / unit_, std::sin(angle_) / unit_};
    std::size_t index = 0;
    for (int row = 0; row < height_; ++row) {
      for (int column = 0; column < width_; ++column, ++index) {
        const float x = static_cast<float>(2 * column - width_) / 2;
        const float y = static_cast<float>(2 * row - height_) / 2;
        picture.values[index] = tone_at(index, x * along.x + y * along.y, y * along.x - x * along.y);
      }
    }
    return picture;
  }

 private:
  int width_;
  int height_;
  float unit_;
  float angle_;
};

/// Growth rings, cut lengthwise: nearly straight far from the heart, and ovals near it.
Grid<float> paint_wood(const Canvas& canvas, Random& random) {
  const float tone = draw(random, 60, 190);
  const float contrast = draw(random, 0.08, 0.3);
  const float period = draw(random, 8, 40);
  const Point heart{draw(random, -1200, 1200), draw(random, -600, 600)};
  const float stretch = draw(random, 0.1, 0.5);
  const float sway = draw(random, 0.3, 1.5);
  const auto waver = canvas.noise(draw(random, 120, 300), random);
  return canvas.paint([&](std::size_t i, float u, float v) {
    const float rings = std::hypot(u - heart.x, stretch * (v - heart.y)) / period + sway * waver.values[i];
    return tone * (1 + contrast * std::sin(kTurn * rings));
  });
}

/// A plain weave, or a cord whose ribs run one way.
Grid<float> paint_cloth(const Canvas& canvas, Random& random) {
  const float tone = draw(random, 35, 205);
  const float warp = draw(random, 0.08, 0.22);
  const float weft = std::max(0.0F, draw(random, -0.1, 0.22));
  const float frequency = kTurn / draw(random, 7, 26);
  const auto folds = canvas.noise(160, random);
  return canvas.paint([&](std::size_t i, float u, float v) {
    const float fold = folds.values[i];
    return tone * (1 + 0.12F * fold + warp * std::sin(frequency * u + 3 * fold) +
                   weft * std::sin(frequency * v - 2 * fold));
  });
}

/// Staggered rows of rounded keys, each with a squiggle for its letter.
Grid<float> paint_keyboard(const Canvas& canvas, Random& random) {
  const float pitch = draw(random, 150, 480);
  const bool dark = random.below(3) > 0;
  const float key = dark ? draw(random, 25, 70) : draw(random, 190, 235);
  const float gap = draw(random, 10, 170);
  const auto letters = canvas.noise(pitch / 8, random);
  return canvas.paint([&](std::size_t i, float u, float v) {
    const auto from_middle = [](float keys) { return std::abs(keys - std::floor(keys) - 0.5F); };
    const float x = from_middle(u / pitch + 0.3F * std::floor(v / pitch));
    const float y = from_middle(v / pitch);
    if (std::hypot(std::max(x - 0.33F, 0.0F), std::max(y - 0.33F, 0.0F)) > 0.1F) return gap;
    return std::max(x, y) < 0.16F && std::abs(letters.values[i]) < 0.15F ? 255 - key : key;
  });
}

/// Things of every tone and size, with curved edges, lying on one another.
Grid<float> paint_clutter(const Canvas& canvas, Random& random) {
  constexpr int kLayers = 6;
  Grid<float> picture =
      canvas.paint([tone = draw(random, 20, 235)](std::size_t, float, float) { return tone; });
  for (int layer = 0; layer < kLayers; ++layer) {
    const float tone = draw(random, 15, 240);
    picture = map_pixels(
        [=](float below, float height) { return height > 0.45F ? tone * (1.2F - 0.4F * height) : below; },
        picture, canvas.noise(draw(random, 60, 420), random));
  }
  return picture;
}

}  // namespace

Grid<float> paint_background(PhotoBackground kind, int width, int height, Random& random) {
  const Canvas canvas(width, height, random);
  if (kind == PhotoBackground::wood) return paint_wood(canvas, random);
  if (kind == PhotoBackground::cloth) return paint_cloth(canvas, random);
  if (kind == PhotoBackground::keyboard) return paint_keyboard(canvas, random);
  if (kind == PhotoBackground::clutter) return paint_clutter(canvas, random);
  const float tone = draw(random, 15, 240);
  return map_pixels([=](float light) { return tone * (1 + 0.08F * light); }, canvas.noise(700, random));
}

}  // namespace topoprint::photo_stages

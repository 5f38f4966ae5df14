#include "support/overlays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "image/resample.hpp"

namespace topoprint::test {
namespace {

/// Letters as strokes through the points of a 7 x 10 lattice, two digits a point: a, d, e, h, l, m, n, o, r,
/// s, t, v, E, R.
constexpr auto kLetters = std::to_array<std::string_view>(
    {"13334449483919080745", "40494839190804133344", "491908041333444606", "00090413334449", "1019",
     "030904132324292433536469", "03090413334449", "130408193948443313", "0309051333", "4313040547483909",
     "10182939", "032943", "50000959090444", "090040515344043459"});

float cover(float distance, float thickness) {
  return std::clamp((thickness + 1) / 2 - std::abs(distance), 0.0F, 1.0F);
}

void draw_line(Sheet& sheet, Point from, Point to, float thickness) {
  const auto span = [&](float a, float b, int size) {
    return std::pair(std::max(0, static_cast<int>(std::min(a, b) - thickness)),
                     std::min(size - 1, static_cast<int>(std::max(a, b) + thickness + 1)));
  };
  const auto [left, right] = span(from.x, to.x, sheet.width);
  const auto [top, bottom] = span(from.y, to.y, sheet.height);
  const Point way{to.x - from.x, to.y - from.y};
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const Point offset{static_cast<float>(x) - from.x, static_cast<float>(y) - from.y};
      const float part = std::clamp(
          (offset.x * way.x + offset.y * way.y) / (way.x * way.x + way.y * way.y + 1e-6F), 0.0F, 1.0F);
      sheet(x, y) = std::min(
          sheet(x, y), 1 - cover(std::hypot(offset.x - part * way.x, offset.y - part * way.y), thickness));
    }
  }
}

float paper_of(const GrayImage& print) {
  const auto sparse = subsample(print, 4).values;
  return static_cast<float>(quantile({sparse.begin(), sparse.end()}, 0.9));
}

}  // namespace

Sheet text_sheet(int width, int height, float size, std::initializer_list<int> rows) {
  Sheet sheet(width, height, 1);
  Random random(1);
  const float unit = size / 9;
  for (const int row : rows) {
    for (float left = size / 2; left < static_cast<float>(width) - size;) {
      const std::string_view letter = kLetters.at(random.below(kLetters.size()));
      const auto point = [&](std::size_t i) {
        return Point{left + unit * static_cast<float>(letter[i] - '0'),
                     static_cast<float>(row) + unit * static_cast<float>(letter[i + 1] - '0')};
      };
      float right = left;
      for (std::size_t i = 0; i + 2 < letter.size(); i += 2) {
        draw_line(sheet, point(i), point(i + 2), 1.1F * unit);
        right = std::max({right, point(i).x, point(i + 2).x});
      }
      left = right + unit * (random.below(6) == 0 ? 6.0F : 2.5F);
    }
  }
  return sheet;
}

Sheet box_sheet(int width, int height, int inset) {
  Sheet sheet(width, height, 1);
  for (const int in : {inset, inset + 9}) {
    const auto low = static_cast<float>(in);
    const Point high{static_cast<float>(width - in), static_cast<float>(height - in)};
    const std::array<Point, 5> corners{{{low, low}, {high.x, low}, high, {low, high.y}, {low, low}}};
    for (std::size_t i = 0; i < 4; ++i) draw_line(sheet, corners[i], corners[i + 1], 3);
  }
  return sheet;
}

Sheet wavy_sheet(int width, int height, float ink) {
  Sheet sheet(width, height);
  for (int x = 0; x < width; ++x) {
    const float first = 15 * std::sin(static_cast<float>(x) / 33);
    const float second = 13 * std::sin(static_cast<float>(x) / 41 + 2);
    for (int y = 0; y < height; ++y) {
      const auto family = [&](float rise, float pitch) {
        return 1 - ink * cover(std::remainder(static_cast<float>(y) + rise, pitch), 2.2F);
      };
      sheet(x, y) = family(first, 9.3F) * family(second, 10.5F);
    }
  }
  return sheet;
}

Sheet leftover_sheet(int width, int height, const GrayImage& print, Pixel corner, float contrast) {
  const float paper = paper_of(print);
  return map_pixels([&](float value) { return 1 - contrast * std::max(1 - value / paper, 0.0F); },
                    crop(print, {-corner.x, -corner.y}, width, height, paper));
}

GrayImage lay_on(const Sheet& sheet, const GrayImage& print, Pixel corner) {
  return map_pixels([](float light, float value) { return std::round(light * value); }, sheet,
                    crop(print, {-corner.x, -corner.y}, sheet.width, sheet.height, paper_of(print)));
}

}  // namespace topoprint::test

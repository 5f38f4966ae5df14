#include <algorithm>
#include <vector>

#include "iris/eye/stages.hpp"
#include "iris/stages.hpp"

namespace topoprint {
namespace {

constexpr float kLashGray = 0.55F;       ///< Of the iris's.
constexpr float kHighlightGray = 0.75F;  ///< Of the way from the iris's to white.
constexpr int kRuffRows = 5;             ///< The dark rim of the pupil would lead a lash all the way round.
constexpr float kSharpBlur = 3;          ///< As `UnwrappedEye::blur`.
constexpr float kRowsPerBlur = 0.7F;

/// The dark pixels that are joined to a lid or to the limbus. Crypts are as dark, but are not.
Mask find_lashes(const GrayImage& strip, const Mask& visible, float threshold) {
  Mask lashes(strip.width, strip.height);
  std::vector<Pixel> frontier;
  for (int y = 0; y < strip.height; ++y) {
    for (int x = 0; x < strip.width; ++x) {
      if (visible(x, y) == 0 || y == strip.height - 1) frontier.push_back({x, y});
    }
  }
  while (!frontier.empty()) {
    const Pixel from = frontier.back();
    frontier.pop_back();
    for (int y = std::max(kRuffRows, from.y - 1); y <= std::min(strip.height - 1, from.y + 1); ++y) {
      for (int x = std::max(0, from.x - 1); x <= std::min(strip.width - 1, from.x + 1); ++x) {
        if (visible(x, y) == 0 || lashes(x, y) != 0 || strip(x, y) >= threshold) continue;
        lashes(x, y) = 1;
        frontier.push_back({x, y});
      }
    }
  }
  return lashes;
}

}  // namespace

void hide_lashes_and_highlights(UnwrappedEye& eye) {
  std::vector<float> grays;
  for (std::size_t i = 0; i < eye.strip.size(); i += kSampleStride) {
    if (eye.visible.values[i] != 0) grays.push_back(eye.strip.values[i]);
  }
  const float iris = median_of(grays);
  // In a dark photo a highlight is far from white.
  const float highlight = std::min(iris + kHighlightGray * (255 - iris), 2.5F * iris + 30);
  const Mask highlights = map_pixels([=](float gray) -> std::uint8_t { return gray > highlight; }, eye.strip);
  const Mask spots =
      window_maximum(either(highlights, find_lashes(eye.strip, eye.visible, kLashGray * iris)), 3, 3);

  const auto smear = static_cast<int>(std::clamp(kRowsPerBlur * (eye.blur - kSharpBlur), 0.0F, 8.0F));
  Mask hidden = window_maximum(either(spots, inverted(eye.visible)), 2 * smear + 1, 2 * smear + 1);
  std::fill_n(hidden.row(0), smear * hidden.width, 1);
  eye.visible = inverted(hidden);
}

}  // namespace topoprint

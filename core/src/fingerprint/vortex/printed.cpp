// A printed background gives itself away by being perfect: it repeats itself, or runs on and on without a
// flaw. Skin does neither.
#include <bit>

#include "base/statistics.hpp"
#include "fingerprint/vortex/regions.hpp"
#include "fingerprint/vortex/repeats.hpp"

namespace topoprint::vortex {
namespace {

/// Regularity that none of 1,000 real prints keeps up over this many square periods, since each vortex dents
/// it.
constexpr float kFlawless = 0.94F;
constexpr float kLeastFlawlessArea = 300;
/// Something else is a place with less than this share of flawless blocks, pooled this many pixels around it.
constexpr float kOtherShare = 0.05F;
constexpr float kOtherSigma = 15;

/// Over the clearest ridges. Fainter blocks are blank paper, which repeats itself trivially.
constexpr float kLeastStrength = 0.2F;
/// In square periods. Less texture than this leaves no room for a background around a finger.
constexpr float kLeastTexturedArea = 900;
/// Shifts are sought for the textured blocks on a lattice of this many each way.
constexpr int kProbesEachWay = 4;
/// The most signs of 64 that differ, on average, around a block that is repeated. A shift that is wrong by a
/// third of a pixel changes 8, and unrelated ridges differ in 32.
constexpr float kRepeatMismatch = 9;
/// Bars and rulings repeat themselves along a row or a column, almost exactly, over this many square periods.
constexpr float kRuledMismatch = 3;
constexpr float kLeastRuledArea = 100;
/// In pixels: how far mismatches are pooled.
constexpr float kRepeatSigma = 6.0F;
/// Two copies of one print are no pattern. A pattern shows this many square periods three times in a row, or
/// reaches into this many corners of the window.
constexpr float kLeastRepeatedArea = 200;
constexpr int kLeastCorners = 3;

/// A pattern may run on unmarked wherever there is this share of its strength.
constexpr float kCoveredStrength = 0.5F;
/// Bare paper keeps at most this many times the median of what filtering leaves of a pattern.
constexpr float kBareRemainder = 1.4F;

/// The blocks that are found again a shift away.
Mask repeated_at(const Words& words, const Mask& textured, Pixel shift, float most) {
  Grid<float> mismatch(textured.width, textured.height, 2 * most);
  for (int y = 0; y < mismatch.height; ++y) {
    for (int x = 0; x < mismatch.width; ++x) {
      const Pixel here{std::clamp(kBlockStep * x + kWordSide / 2, kWordSide, words.width - 1),
                       std::clamp(kBlockStep * y + kWordSide / 2, kWordSide, words.height - 1)};
      const Pixel there{here.x + shift.x, here.y + shift.y};
      if (words.contains(there.x, there.y))
        mismatch(x, y) = static_cast<float>(std::popcount(words(here.x, here.y) ^ words(there.x, there.y)));
    }
  }
  return map_pixels([&](float mean, std::uint8_t counts) -> std::uint8_t { return mean < most ? counts : 0; },
                    pooled(mismatch, kRepeatSigma), textured);
}

Mask either(const auto&... masks) {
  return map_pixels([](auto... marks) -> std::uint8_t { return (marks | ...); }, masks...);
}

void mark_large_pieces(const Mask& blocks, float least_area, Mask& printed) {
  for (const auto& piece : find_pieces(blocks)) {
    if (area_of(piece) < least_area) continue;
    for (const Pixel block : piece) printed(block.x, block.y) = 1;
  }
}

struct Probe {
  Pixel pixel;
  Pixel block;
  bool in_corner;
};

std::vector<Probe> probes_on(const Words& words, const Mask& textured) {
  constexpr int kLast = kProbesEachWay - 1;
  const auto place = [](int index, int size) {
    return 2 * kWordSide + index * (size - 3 * kWordSide - 1) / kLast;
  };
  std::vector<Probe> probes;
  for (int row = 0; row <= kLast; ++row) {
    for (int column = 0; column <= kLast; ++column) {
      const Pixel pixel{place(column, words.width), place(row, words.height)};
      const Pixel block{(pixel.x - kWordSide / 2) / kBlockStep, (pixel.y - kWordSide / 2) / kBlockStep};
      if (textured(block.x, block.y) != 0)
        probes.push_back({pixel, block, column % kLast == 0 && row % kLast == 0});
    }
  }
  return probes;
}

void mark_repeats(const Words& words, const Mask& textured, Mask& printed) {
  const auto probes = probes_on(words, textured);
  // The search is costly, and a finger on plain paper leaves the corners blank.
  if (std::ranges::count(probes, true, &Probe::in_corner) < kLeastCorners - 1) return;
  Mask repeated(printed.width, printed.height);
  bool is_pattern = false;
  int corners = 0;
  for (const auto& [pixel, block, in_corner] : probes) {
    if (const auto shift = repeated(block.x, block.y) == 0 ? find_copy(words, pixel) : std::nullopt) {
      const Mask ahead = repeated_at(words, textured, *shift, kRepeatMismatch);
      const Mask behind = repeated_at(words, textured, {-shift->x, -shift->y}, kRepeatMismatch);
      is_pattern |= area_of(map_pixels(std::bit_and<std::uint8_t>(), ahead, behind)) > kLeastRepeatedArea;
      if (area_of(ahead) > kLeastRepeatedArea / 2) repeated = either(repeated, ahead, behind);
    }
    if (in_corner) corners += repeated(block.x, block.y);
  }
  if (is_pattern || corners >= kLeastCorners) printed = either(printed, repeated);
}

}  // namespace

Mask find_printed_patterns(const RidgeField& field, const Regularity& regularity) {
  Mask printed(regularity.across.width, regularity.across.height);
  const auto flawless =
      map_pixels([](float value) -> std::uint8_t { return value > kFlawless; }, regularity.across);
  // With nothing else in the window, flawless ridges are no background, and are judged as a whole.
  if (area_of(flawless) > kLeastFlawlessArea &&
      std::ranges::min(pooled(flawless, kOtherSigma).values) < kOtherShare)
    mark_large_pieces(flawless, kLeastFlawlessArea, printed);
  const auto textured = map_pixels([](float strength) -> std::uint8_t { return strength > kLeastStrength; },
                                   at_blocks(field.strength));
  if (area_of(textured) < kLeastTexturedArea ||
      std::min(field.contrast.width, field.contrast.height) <= 3 * kWordSide)
    return printed;
  const Words words = sign_words(field.contrast);
  for (const Pixel shift : {Pixel{kWordSide, 0}, Pixel{0, kWordSide}})
    mark_large_pieces(repeated_at(words, textured, shift, kRuledMismatch), kLeastRuledArea, printed);
  mark_repeats(words, textured, printed);
  return printed;
}

Mask find_bare(const GrayImage& window, const RidgeField& field, const Mask& printed) {
  const auto by_block = [](const Grid<float>& strength) { return pooled(at_blocks(strength), kRepeatSigma); };
  const auto median_in_pattern = [&](const Grid<float>& values) {
    std::vector<float> within;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (printed.values[i] != 0) within.push_back(values.values[i]);
    }
    return median_of(std::move(within));
  };
  const auto before = by_block(field.strength);
  const float least = kCoveredStrength * median_in_pattern(before);
  const Mask covered =
      map_pixels([&](std::uint8_t mark, float value) -> std::uint8_t { return value > least ? 1 : mark; },
                 printed, before);
  const auto after = by_block(normalize_contrast(remove_pattern(window, covered)).strength);
  const float most = kBareRemainder * median_in_pattern(after);
  return map_pixels([&](std::uint8_t mark, float value) -> std::uint8_t { return value < most ? mark : 0; },
                    covered, after);
}

}  // namespace topoprint::vortex

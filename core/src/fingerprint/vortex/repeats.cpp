#include "fingerprint/vortex/repeats.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fingerprint/vortex/repeats.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::vortex::HWY_NAMESPACE {
namespace {

/// In pixels. Parallel ridges repeat themselves over shorter shifts.
constexpr int kShortestShift = 18;
/// The most signs of 64 that differ in a copy.
constexpr int kProbeMismatch = 6;

/// Compiled for each target, because the baseline has no instruction that counts bits.
std::optional<Pixel> search_for_copy(const Words& words, Pixel probe) {
  const std::uint64_t middle = words(probe.x, probe.y);
  std::optional<Pixel> best;
  int least = 9 * kProbeMismatch;
  // The reverse of a shift serves as well, so the search goes only towards the middle row.
  const int towards = 2 * probe.y < words.height ? 1 : -1;
  for (int rise = 0; rise < words.height; ++rise) {
    const int y = probe.y + towards * rise;
    if (y < 2 * kWordSide || y >= words.height - kWordSide) break;
    const int last = words.width - kWordSide;
    for (int x = 2 * kWordSide; x < last; ++x) {
      if (std::popcount(words(x, y) ^ middle) > kProbeMismatch) continue;
      const int distance = std::max(std::abs(x - probe.x), rise);
      if (distance < kShortestShift) continue;
      // Of equally good shifts, a short one covers more of the window.
      int mismatch = distance / kWordSide;
      for (const int dy : {-kWordSide, 0, kWordSide}) {
        for (const int dx : {-kWordSide, 0, kWordSide})
          mismatch += std::popcount(words(x + dx, y + dy) ^ words(probe.x + dx, probe.y + dy));
      }
      if (mismatch < least) std::tie(least, best) = std::pair(mismatch, Pixel{x - probe.x, y - probe.y});
    }
  }
  return best;
}

}  // namespace
}  // namespace topoprint::vortex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::vortex {

HWY_EXPORT(search_for_copy);

Words sign_words(const Grid<float>& ridges) {
  Words words(ridges.width, ridges.height);
  for (int y = 0; y < words.height; ++y) {
    const std::uint64_t* above = words.row(std::max(y - 1, 0));
    std::uint8_t signs = 0;
    for (int x = 0; x < words.width; ++x) {
      signs = static_cast<std::uint8_t>(2 * signs + (ridges(x, y) > 0 ? 1 : 0));
      words(x, y) = above[x] << kWordSide | signs;
    }
  }
  return words;
}

std::optional<Pixel> find_copy(const Words& words, Pixel probe) {
  return HWY_DYNAMIC_DISPATCH(search_for_copy)(words, probe);
}

}  // namespace topoprint::vortex
#endif

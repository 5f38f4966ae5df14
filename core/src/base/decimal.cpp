#include "base/decimal.hpp"

#include <limits>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/decimal.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

// These have no branch and no table, so that the compiler vectorises the loops over them.
HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

HWY_INLINE double nearest_whole(double value) {
  constexpr double kNoFraction = 0x1p52;
  return value + kNoFraction - kNoFraction;
}

/// Nine digits that read back as `size` with `places` of them after the point, and end in the most zeros.
HWY_INLINE int nine_digits(double size, int& places) {
  constexpr auto kExponent = std::bit_cast<std::uint64_t>(std::numeric_limits<double>::infinity());
  // Whatever is nearer than this reads back as the same float.
  const double half_gap = 0x1p-24 * std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) & kExponent);
  double scale = 1, moved = 0;
  const auto try_scale = [&](double factor, double zeros) HWY_ATTR {
    const bool fits = (size + half_gap) * scale * factor < 1e9;
    scale *= fits ? factor : 1;
    moved += fits ? zeros : 0;
  };
  try_scale(1e8, 8);
  try_scale(1e4, 4);
  try_scale(1e2, 2);
  try_scale(1e1, 1);
  places = static_cast<int>(moved);

  const double exact = size * scale;
  double digits = nearest_whole(exact);
  const auto try_rounding = [&](double step) HWY_ATTR {
    // A product with the inverse would be quicker, but a tie must go to the even digit.
    const double rounded = nearest_whole(exact / step) * step;
    digits = std::abs(rounded - exact) < half_gap * scale && step <= scale ? rounded : digits;
  };
  try_rounding(1e1);
  try_rounding(1e2);
  try_rounding(1e3);  // Six digits always read back as what they were, so any further zeros are among them.
  return static_cast<int>(digits);
}

/// Of a number below 10,000. Each step halves every group of digits, by a product that stands for a division.
HWY_INLINE std::uint32_t four_digits(std::uint32_t number) {
  const std::uint32_t hundreds = number * 5'243 >> 19, twos = hundreds | (number - 100 * hundreds) << 16;
  const std::uint32_t tens = twos * 103 >> 10 & 0x000f'000f;
  return tens | (twos - 10 * tens) << 8;
}

void spell_kernel(Decimals& batch, int count) {
  for (int i = 0; i < count; ++i) {
    const float size = std::abs(batch.values[i]);
    batch.last[i] = nine_digits(is_plain_decimal(size) ? size : 1, batch.places[i]);
  }
  for (int i = 0; i < count; ++i) {
    const std::uint32_t all = batch.last[i];
    batch.first[i] = all / 100'000'000;
    batch.middle[i] = four_digits(all / 10'000 - 10'000 * batch.first[i]);
    batch.last[i] = four_digits(all % 10'000);
  }
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(spell_kernel);

void Decimals::spell(int count) { HWY_DYNAMIC_DISPATCH(spell_kernel)(*this, count); }

}  // namespace topoprint
#endif

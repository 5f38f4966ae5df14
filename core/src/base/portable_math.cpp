// Each function brings its argument near zero, and sums a Taylor series there.
#include "base/portable_math.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace topoprint::portable {
namespace {

using std::numbers::ln2;
using std::numbers::pi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A constant in two parts. The first has so few bits that its product with a whole number is exact.
struct Split {
  double high;
  double low;
  [[nodiscard]] constexpr double remainder_of(double value, double count) const {
    return value - count * high - count * low;
  }
};
constexpr Split kHalfPi{0x1.921fb544p+0, 0x1.0b4611a626331p-34};
constexpr Split kLn2{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/// The coefficients 1 / (first + step · i)!, or without the factorial.
template <int Count>
constexpr std::array<double, Count> reciprocals(int first, int step, bool factorial) {
  std::array<double, Count> terms{};
  for (int i = 0; i < Count; ++i) {
    const int last = first + step * i;
    double divisor = 1;
    for (int factor = factorial ? 1 : last; factor <= last; ++factor) divisor *= factor;
    terms[i] = 1 / divisor;
  }
  return terms;
}
constexpr auto kExpSeries = reciprocals<12>(0, 1, true);
constexpr auto kCosSeries = reciprocals<8>(0, 2, true);
constexpr auto kSinSeries = reciprocals<8>(1, 2, true);
constexpr auto kAtanhSeries = reciprocals<10>(1, 2, false);

/// Horner's rule on the even and the odd terms apart, which halves the wait for each product.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double even = terms[Count - 2];
  double odd = terms[Count - 1];
  for (std::size_t i = Count - 2; i > 0; i -= 2) {
    even = even * (x * x) + terms[i - 2];
    odd = odd * (x * x) + terms[i - 1];
  }
  return even + x * odd;
}

/// Adding this much leaves no bits for a fraction.
double nearest_whole(double value) { return value + 0x1.8p52 - 0x1.8p52; }

/// sin(angle + quarters · π/2)
double turned_sine(double angle, int quarters) {
  if (!(std::abs(angle) < 0x1p50)) return std::numeric_limits<double>::quiet_NaN();
  const double count = nearest_whole(angle * (2 / pi));
  const double rest = kHalfPi.remainder_of(angle, count);
  const auto quadrant = static_cast<std::int64_t>(count) + quarters;
  const double value = (quadrant & 1) != 0 ? polynomial(kCosSeries, -rest * rest)
                                           : rest * polynomial(kSinSeries, -rest * rest);
  return (quadrant & 2) != 0 ? -value : value;
}

/// 2^count · exp(rest), for a whole count and a small rest.
double scaled_exp(double count, double rest) {
  if (count < -1022) return 0;
  if (!(count <= 1023)) return count * kInfinity;
  const auto exponent = static_cast<std::uint64_t>(count + 1023);
  return std::bit_cast<double>(exponent << 52) * polynomial(kExpSeries, rest);
}

/// The value is 2^count · exp(rest).
struct Logarithm {
  double count;
  double rest;
};

Logarithm logarithm_of(double value) {
  if (value == 0) return {-kInfinity, 0};
  if (!(value > 0)) return {std::numeric_limits<double>::quiet_NaN(), 0};
  if (value == kInfinity) return {kInfinity, 0};
  int count = 0;
  double mantissa = std::frexp(value, &count);
  if (mantissa < 1 / std::numbers::sqrt2) {
    mantissa *= 2;
    --count;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return {static_cast<double>(count), 2 * ratio * polynomial(kAtanhSeries, ratio * ratio)};
}

}  // namespace

double sin(double angle) { return turned_sine(angle, 0); }
double cos(double angle) { return turned_sine(angle, 1); }

double atan2(double y, double x) {
  if (x == 0 && y == 0) return 0;
  const bool steep = std::abs(y) > std::abs(x);
  double slope = std::abs(steep ? x / y : y / x);
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  const double in_octant = 4 * slope * polynomial(kAtanhSeries, -slope * slope);
  const double in_quadrant = steep ? pi / 2 - in_octant : in_octant;
  return std::copysign(x < 0 ? pi - in_quadrant : in_quadrant, y);
}

double exp(double power) {
  const double count = nearest_whole(power * std::numbers::log2e);
  return scaled_exp(count, kLn2.remainder_of(power, count));
}

double exp2(double power) {
  const double count = nearest_whole(power);
  return scaled_exp(count, (power - count) * ln2);
}

double log(double value) {
  const auto [count, rest] = logarithm_of(value);
  return count * ln2 + rest;
}

double log2(double value) {
  const auto [count, rest] = logarithm_of(value);
  return count + rest * std::numbers::log2e;
}

double pow(double base, double power) { return exp2(power * log2(base)); }

}  // namespace topoprint::portable

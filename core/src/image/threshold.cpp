#include "image/threshold.hpp"

#include <algorithm>
#include <limits>

#include "image/check_grid.hpp"

namespace topoprint {
namespace {

/// Enough for each value of a 16-bit image to have its own.
constexpr double kMostBins = 65'536;

template <class T>
ValueRange range_of(const Grid<T>& grid) {
  check_finite_grid(grid);
  T low = grid.values[0], high = low;
  for (const T value : grid.values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  return {static_cast<double>(low), static_cast<double>(high)};
}

template <class T>
double otsu_of(const Grid<T>& grid) {
  const auto [low, high] = range_of(grid);
  if (low == high) return low;
  struct Bin {
    double count = 0;
    double sum = 0;  ///< Of the values above `low`.
    T highest = std::numeric_limits<T>::lowest();
  };
  const double bins_per_unit = std::is_integral_v<T> ? 1 : (kMostBins - 1) / (high - low);
  const auto bin_of = [&](double value) { return static_cast<std::size_t>((value - low) * bins_per_unit); };
  std::vector<Bin> bins(bin_of(high) + 1);
  for (const T value : grid.values) {
    Bin& bin = bins[bin_of(value)];
    bin = {bin.count + 1, bin.sum + (value - low), std::max(bin.highest, value)};
  }

  double total = 0;
  for (const Bin& bin : bins) total += bin.sum;
  double dark_count = 0, dark_sum = 0, best_variance = -1, threshold = low;
  for (const Bin& bin : bins) {
    dark_count += bin.count;
    dark_sum += bin.sum;
    const double light_count = static_cast<double>(grid.size()) - dark_count;
    if (bin.count == 0 || light_count == 0) continue;
    const double gap = (total - dark_sum) / light_count - dark_sum / dark_count;
    const double variance_between = dark_count * light_count * gap * gap;
    if (variance_between > best_variance) {
      best_variance = variance_between;
      threshold = bin.highest;
    }
  }
  return threshold;
}

}  // namespace

double otsu_threshold(const Image& image) {
  return std::visit([](const auto& grid) { return otsu_of(grid); }, image);
}

}  // namespace topoprint

#include "topoprint/image/distance_transform.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/simd.hpp"
#include "image/check_grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/distance_transform.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
/// Rows away from any image, for a column that has shown no pixel of the set yet.
constexpr int kFar = 1 << 29;
/// The farthest that `search_nearby` looks, in pixels. Its square is exact in a float.
constexpr int kReach = 256;

/// Moves a row on: `gaps` counts the rows since each column last met the set. Does whole vectors from `x`
/// on, and returns the first column left over.
template <class D>
HWY_INLINE int scan_row(D d, const std::uint8_t* inside, int* gaps, float* distances, int x, int width) {
  const hn::Rebind<int, D> whole;
  const hn::Rebind<std::uint8_t, D> bytes;
  for (const int lanes = static_cast<int>(hn::Lanes(d)); x + lanes <= width; x += lanes) {
    const auto outside = hn::Eq(hn::PromoteTo(whole, hn::LoadU(bytes, inside + x)), hn::Zero(whole));
    const auto gap = hn::IfThenElseZero(outside, hn::Add(hn::LoadU(whole, gaps + x), hn::Set(whole, 1)));
    hn::StoreU(gap, whole, gaps + x);
    hn::StoreU(hn::Min(hn::LoadU(d, distances + x), hn::ConvertTo(d, gap)), d, distances + x);
  }
  return x;
}

/// The distance from each pixel to the set within its own column, or at least `kFar`.
void scan_columns(const Mask& set, Grid<float>& distances) {
  std::vector<int> gaps(set.width);
  for (const bool downwards : {true, false}) {
    std::ranges::fill(gaps, kFar);
    for (int step = 0; step < set.height; ++step) {
      const int y = downwards ? step : set.height - 1 - step;
      const int x =
          scan_row(hn::ScalableTag<float>(), set.row(y), gaps.data(), distances.row(y), 0, set.width);
      scan_row(hn::CappedTag<float, 1>(), set.row(y), gaps.data(), distances.row(y), x, set.width);
    }
  }
}

/// Finishes a row by trying columns ever farther to each side, a block of pixels at a time.
/// That is several times quicker than an envelope where the set is near, as ridges are.
class NearbySearch {
 public:
  explicit NearbySearch(int width)
      : width_(width), squares_(width + 2 * kReach + kBlock, kInfinity), found_(width + kBlock) {}

  /// Leaves the row as it was, and returns false, once an envelope would be quicker.
  bool finish(float* row) {
    float* const squares = squares_.data() + kReach;
    float* const found = found_.data();
    const int width = width_;
    for (int x = 0; x < width; ++x) found[x] = squares[x] = row[x] * row[x];
    int budget = kStepsPerPixel * width;
    for (int x = 0; x < width; x += kBlock) {
      const int reach = search(squares + x, found + x);
      budget -= kVectors * reach;
      if (reach > kReach || budget < 0) return false;
    }
    std::copy_n(found, width, row);
    return true;
  }

 private:
  /// Pixels that stop together, since each stop is a wrong guess of a branch.
  static constexpr int kBlock = 16;
  using Tag = hn::CappedTag<float, kBlock>;
  static constexpr int kLanes = hn::MaxLanes(Tag()), kVectors = kBlock / kLanes;
  static constexpr int kStepsPerPixel = 8;  ///< About what an envelope costs.

  /// Turns a block's squares within their columns into distances, and returns how far it had to look: more
  /// than `kReach` if it gave up. Squares are never negative, so their bits compare as whole numbers, which
  /// is quicker in WebAssembly.
  static HWY_INLINE int search(const float* squares, float* block) {
    const Tag d;
    const hn::RebindToSigned<Tag> whole;
    const auto bits_at = [=](const float* at) HWY_ATTR { return hn::BitCast(whole, hn::LoadU(d, at)); };
    hn::Vec<decltype(whole)> best[kVectors];
    for (int i = 0; i < kVectors; ++i) best[i] = bits_at(block + i * kLanes);
    int reach = 0;
    for (;;) {
      auto worst = best[0];
      for (int i = 1; i < kVectors; ++i) worst = hn::Max(worst, best[i]);
      if (hn::AllTrue(
              d, hn::Le(hn::BitCast(d, worst), hn::Set(d, static_cast<float>((reach + 1) * (reach + 1))))))
        break;
      if (reach == kReach) return kReach + 1;
      for (int step = 0; step < 4; ++step) {
        ++reach;
        const auto across = hn::Set(d, static_cast<float>(reach * reach));
        for (int i = 0; i < kVectors; ++i) {
          const auto nearer =
              hn::Min(bits_at(squares + i * kLanes - reach), bits_at(squares + i * kLanes + reach));
          best[i] = hn::Min(best[i], hn::BitCast(whole, hn::Add(hn::BitCast(d, nearer), across)));
        }
      }
    }
    for (int i = 0; i < kVectors; ++i) hn::StoreU(hn::Sqrt(hn::BitCast(d, best[i])), d, block + i * kLanes);
    return reach;
  }

  int width_;
  std::vector<float> squares_;
  std::vector<float> found_;  ///< Past the row it holds zeros, which need no search.
};

/// Added before truncation, it rounds a number that is nearly whole.
constexpr double kAlmostHalf = 0.499;

/// Finishes a row in linear time, as the lower envelope of one parabola a column (Felzenszwalb and
/// Huttenlocher, 2012).
class Envelope {
 public:
  explicit Envelope(int width) : width_(width) {}

  /// The row holds distances along other axes, whose squares are whole numbers.
  void finish(float* row) {
    parabolas_.resize(width_);
    Parabola* const first = parabolas_.data();
    Parabola* end = first;
    for (int x = 0; x < width_; ++x) {
      if (row[x] >= kFar) continue;
      const double column = x;
      const auto square = static_cast<std::int64_t>(static_cast<double>(row[x]) * row[x] + kAlmostHalf);
      const Parabola next{column, column * column + static_cast<double>(square)};
      while (end - first >= 2 && hides(end[-2], end[-1], next)) --end;
      *end++ = next;
    }
    if (end == first) {
      std::fill_n(row, width_, kInfinity);
      return;
    }
    const Parabola* lowest = first;
    for (int x = 0; x < width_; ++x) {
      while (lowest + 1 < end && lowest[1].at(x) <= lowest->at(x)) ++lowest;
      row[x] = static_cast<float>(std::sqrt(lowest->at(x)));
    }
  }

 private:
  struct Parabola {
    double column;
    double at_zero;
    [[nodiscard]] double at(double x) const { return at_zero + x * (x - 2 * column); }
  };

  /// Whether `middle` is nowhere below both of the others. Multiplied out, so that it needs no division.
  static bool hides(const Parabola& left, const Parabola& middle, const Parabola& right) {
    return (middle.at_zero - left.at_zero) * (right.column - middle.column) >=
           (right.at_zero - middle.at_zero) * (middle.column - left.column);
  }

  int width_;
  std::vector<Parabola> parabolas_;
};

void distance_kernel(const Mask& set, Grid<float>& distances) {
  scan_columns(set, distances);
  NearbySearch nearby(set.width);
  Envelope envelope(set.width);
  // Rows resemble their neighbours, so a search that gave up is not tried again at once.
  constexpr int kRowsBeforeRetry = 16;
  int retry_at = 0;
  for (int y = 0; y < set.height; ++y) {
    if (y >= retry_at) {
      if (nearby.finish(distances.row(y))) continue;
      retry_at = y + kRowsBeforeRetry;
    }
    envelope.finish(distances.row(y));
  }
}

/// From the distances within each slice to those in the volume. Lines through the slices are copied out some
/// at a time, so that each cache line is read once.
void across_slices_kernel(float* distances, std::size_t area, int depth) {
  constexpr std::size_t kLines = 16;
  std::vector<float> lines(std::min(kLines, area) * depth);
  Envelope envelope(depth);
  for (std::size_t first = 0; first < area; first += kLines) {
    const std::size_t count = std::min(kLines, area - first);
    for (int z = 0; z < depth; ++z) {
      for (std::size_t i = 0; i < count; ++i) lines[i * depth + z] = distances[z * area + first + i];
    }
    for (std::size_t i = 0; i < count; ++i) envelope.finish(&lines[i * depth]);
    for (int z = 0; z < depth; ++z) {
      for (std::size_t i = 0; i < count; ++i) distances[z * area + first + i] = lines[i * depth + z];
    }
  }
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(distance_kernel);
HWY_EXPORT(across_slices_kernel);

Grid<float> distance_transform(const Mask& set) {
  check_finite_grid(set);
  Grid<float> distances(set.width, set.height, std::numeric_limits<float>::infinity());
  HWY_DYNAMIC_DISPATCH(distance_kernel)(set, distances);
  return distances;
}

std::vector<float> volume_distance_transform(std::span<const std::uint8_t> set, const ArrayShape& shape) {
  shape.check();
  require(set.size() == shape.size(), "a volume must hold width x height x depth values");
  Mask slice(shape.width, shape.height);
  std::vector<float> distances;
  for (int z = 0; z < shape.depth; ++z) {
    std::ranges::copy(set.subspan(z * slice.size(), slice.size()), slice.values.begin());
    Grid<float> within = distance_transform(slice);
    if (shape.depth == 1) return std::move(within.values);
    distances.reserve(set.size());
    distances.insert(distances.end(), within.values.begin(), within.values.end());
  }
  HWY_DYNAMIC_DISPATCH(across_slices_kernel)(distances.data(), slice.size(), shape.depth);
  return distances;
}

}  // namespace topoprint
#endif

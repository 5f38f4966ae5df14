#include "iris/euler_matcher.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/dense.hpp"
#include "image/filters.hpp"
#include "iris/strip.hpp"
#include "topoprint/base/error.hpp"

// Lengths are in columns of a map, which are 1⅔°. They were chosen on subjects 1 to 112 of the IIT Delhi set.
namespace topoprint {
namespace {

constexpr int kColumns = kIrisStripWidth / 2;
constexpr int kRows = kIrisStripHeight / 4;
constexpr int kLevels = kEulerLevels.size();
constexpr int kMeanLength = kLevels * kRows;

/// A code keeps the mean and the slope of each local curve, by these orthonormal weights on the levels. Its
/// finer wiggles do not repeat from one strip of an eye to the next.
constexpr int kModes = 2;
constexpr std::array<std::array<float, kLevels>, kModes> kCurveModes{
    {{0.4472F, 0.4472F, 0.4472F, 0.4472F, 0.4472F}, {-0.6325F, -0.3162F, 0, 0.3162F, 0.6325F}}};

/// Slow changes around the ring follow focus and light, and make strangers look alike.
constexpr float kTrendSigma = 8;

// Each sector may shift by one column and one row more or less than the sector before it, at a cost.
constexpr int kSectors = 18;
constexpr int kGreatestTurn = 12;
constexpr int kGreatestRise = 2;  ///< Rows. The outer circle of an unwrapping can be this far out.
constexpr float kTurnCost = 0.0025F;
constexpr float kRiseCost = 0.004F;

/// A code holds two rings, of the even and of the odd columns. The maps are smooth enough for either to stand
/// for the whole, which halves the cost of a comparison. Each column runs by row, then mode, and ends in
/// rows of zeros, so that a shift in any direction is an offset into a ring. Its length suits SIMD.
constexpr int kCodeDepth = 32;
static_assert(kCodeDepth >= (kRows + kGreatestRise) * kModes);
constexpr int kRingLength = kColumns / 2 * kCodeDepth;

constexpr int kZones = 4;  ///< A code's energy is tallied by sector, in this many zones along the radius.

bool has_shape(const Grid<float>& grid, int width, int height) {
  return grid.width == width && grid.height == height && std::ssize(grid.values) == width * height;
}

void require_maps(const EulerMaps& maps) {
  const auto is_map = [](const Grid<float>& map) { return has_shape(map, kColumns, kRows); };
  require(maps.levels.size() == kEulerLevels.size() && std::ranges::all_of(maps.levels, is_map) &&
              is_map(maps.weight),
          "these are not the Euler maps of a strip");
}

/// The dot product of a sector of `a` with the part of `b` that lies further round and further out.
float sector_similarity(const Grid<float>& a, const Grid<float>& b, int sector, int turn, int rise) {
  constexpr std::size_t kLength = kRingLength / kSectors;
  const int column = turn + kColumns;
  const auto own = std::span(a.values).subspan(sector * kLength, kLength);
  const auto ring = std::span(b.values).subspan(column % 2 * kRingLength, kRingLength);
  const auto other = ring.subspan((sector * kLength + column / 2 * kCodeDepth + rise * kModes) % kRingLength);
  if (other.size() >= kLength) return dot(own, other.first(kLength));
  return dot(own.first(other.size()), other) +
         dot(own.subspan(other.size()), ring.first(kLength - other.size()));
}

/// The best of each entry and, at a cost, its two neighbours along `axis`.
Grid<float> allow_slip(const Grid<float>& sums, Pixel axis, float cost) {
  Grid<float> best = sums;
  for (int y = axis.y; y < sums.height; ++y) {
    for (int x = axis.x; x < sums.width; ++x) {
      best(x, y) = std::max(best(x, y), sums(x - axis.x, y - axis.y) - cost);
      best(x - axis.x, y - axis.y) = std::max(best(x - axis.x, y - axis.y), sums(x, y) - cost);
    }
  }
  return best;
}

/// Dynamic programming over the sectors. `best` holds the highest sum so far that ends on each shift.
float align_sectors(const Grid<float>& a, const Grid<float>& b) {
  Grid<float> best(2 * kGreatestTurn + 1, 2 * kGreatestRise + 1);
  for (int sector = 0; sector < kSectors; ++sector) {
    best = allow_slip(allow_slip(best, {1, 0}, kTurnCost), {0, 1}, kRiseCost);
    for (int y = 0; y < best.height; ++y) {
      for (int x = 0; x < best.width; ++x) {
        best(x, y) += sector_similarity(a, b, sector, x - kGreatestTurn, y - kGreatestRise);
      }
    }
  }
  return std::ranges::max(best.values);
}

/// The modes of each local curve's difference from the population's, masked. One row for each map column.
Grid<float> deviation_from(std::span<const float> population_mean, const EulerMaps& maps) {
  Grid<float> deviation(kCodeDepth, kColumns);
  for (int level = 0; level < kLevels; ++level) {
    for (int y = 0; y < kRows; ++y) {
      for (int x = 0; x < kColumns; ++x) {
        const float own = maps.weight(x, y) * (maps.levels[level](x, y) - population_mean[level * kRows + y]);
        for (int mode = 0; mode < kModes; ++mode)
          deviation(y * kModes + mode, x) += kCurveModes[mode][level] * own;
      }
    }
  }
  return deviation;
}

/// Sorts the columns into the two rings, and gives each ring unit length.
Grid<float> split_into_rings(const Grid<float>& columns) {
  Grid<float> rings(kRingLength, 2);
  for (int x = 0; x < kColumns; ++x)
    std::copy_n(columns.row(x), kCodeDepth, &rings(x / 2 * kCodeDepth, x % 2));
  for (const int parity : {0, 1}) {
    const std::span ring(rings.row(parity), kRingLength);
    const float length = std::sqrt(dot(ring, ring));
    require(std::isfinite(length), "Euler maps must be finite");
    for (float& value : ring) value = length > 0 ? value / length : 0;
  }
  return rings;
}

/// Adds up to 1, since each ring has unit length.
Grid<float> tally_energy(const Grid<float>& rings) {
  Grid<float> energy(kSectors, kZones);
  for (int column = 0; column < kColumns / 2; ++column) {
    for (int i = 0; i < kRows * kModes; ++i) {
      const float even = rings(column * kCodeDepth + i, 0);
      const float odd = rings(column * kCodeDepth + i, 1);
      energy(column * kSectors / (kColumns / 2), i * kZones / (kRows * kModes)) +=
          (even * even + odd * odd) / 2;
    }
  }
  return energy;
}

/// Strangers agree by chance more widely when both codes crowd into the same few cells, as between
/// half-closed lids: the variance of their cosine grows by `crowding`. Fisher's transformation scales that
/// back, and leaves a perfect match at 1.
float discount_crowding(float cosine, const Grid<float>& a_energy, const Grid<float>& b_energy) {
  const float crowding = kSectors * kZones * dot(a_energy.values, b_energy.values);
  require(std::isfinite(cosine) && std::isfinite(crowding), "Euler codes must be finite");
  // Sectors that slip overlap a little, and so can add up to more than 1.
  if (std::abs(cosine) >= 1) return std::copysign(1.0F, cosine);
  return std::tanh(std::atanh(cosine) / std::sqrt(std::max(1.0F, crowding)));
}

}  // namespace

std::vector<float> fit_population_mean(std::span<const EulerMaps> population) {
  require(!population.empty(), "a population mean needs at least one strip");
  std::vector<double> sums(kMeanLength), weights(kMeanLength);
  for (const EulerMaps& maps : population) {
    require_maps(maps);
    for (int i = 0; i < kMeanLength; ++i) {
      for (int x = 0; x < kColumns; ++x) {
        sums[i] += maps.weight(x, i % kRows) * maps.levels[i / kRows](x, i % kRows);
        weights[i] += maps.weight(x, i % kRows);
      }
    }
  }
  std::vector<float> mean(kMeanLength);
  for (int i = 0; i < kMeanLength; ++i)
    mean[i] = weights[i] > 0 ? static_cast<float>(sums[i] / weights[i]) : 0;
  return mean;
}

EulerCode euler_code(const EulerMaps& maps, std::span<const float> population_mean) {
  require_maps(maps);
  const auto is_density = [](float value) { return std::abs(value) <= 1; };
  if (population_mean.size() != kMeanLength || !std::ranges::all_of(population_mean, is_density)) {
    throw Error(ErrorCode::bad_model, "the iris population mean must be 60 numbers between -1 and 1");
  }
  const auto deviation = deviation_from(population_mean, maps);
  const auto trend = filter_separable(deviation, {.weights = {1}}, gaussian_taps(kTrendSigma, Border::wrap));
  EulerCode code{.values = split_into_rings(map_pixels(std::minus(), deviation, trend))};
  code.energy = tally_energy(code.values);
  return code;
}

float compare_euler_codes(const EulerCode& a, const EulerCode& b) {
  const auto is_code = [](const EulerCode& code) {
    return has_shape(code.values, kRingLength, 2) && has_shape(code.energy, kSectors, kZones);
  };
  require(is_code(a) && is_code(b), "these are not the Euler codes of two strips");
  // Sectors are cut from one code only. Choosing it by content makes the order of the arguments immaterial.
  const float cosine = a.values.values < b.values.values ? align_sectors(a.values, b.values)
                                                         : align_sectors(b.values, a.values);
  return discount_crowding(cosine, a.energy, b.energy);
}

}  // namespace topoprint

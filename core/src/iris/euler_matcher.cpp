#include "iris/euler_matcher.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "base/portable_math.hpp"
#include "iris/shifted_products.hpp"
#include "topoprint/base/error.hpp"

// The constants were chosen on subjects 1 to 112 of the IIT Delhi strips.
namespace topoprint {
namespace {

constexpr float kUnitCosine = float{EulerCode::kRingLength} * EulerCode::kRingLength;
constexpr auto kTurnCost = static_cast<std::int32_t>(0.0025F * kUnitCosine);
constexpr auto kRiseCost = static_cast<std::int32_t>(0.004F * kUnitCosine);
/// Variance alone would make this ½. Sectors also slip more freely past what is masked.
constexpr double kCrowdingPower = 0.55;

/// A sector's shift: `x` columns of a map further round, and `y` rows further out.
using Shifts = std::array<Pixel, kEulerSectors>;

struct Alignment {
  Shifts shifts{};
  float cosine = 0;
};

/// Dynamic programming over the sectors. Each may shift by one column and one row more or less than the
/// sector before it, at a cost.
Alignment align_sectors(const EulerCode& a, const EulerCode& b) {
  // Each table holds the highest sum so far that ends on each shift, within a border that is never chosen.
  constexpr int kWidth = kEulerTurns + 2;
  constexpr int kFirst = kWidth + 1, kEnd = kWidth * (kEulerRises + 1) - 1;
  constexpr std::int32_t kNever = std::numeric_limits<std::int32_t>::min() / 2;
  using Table = std::array<std::int32_t, std::size_t{kWidth} * (kEulerRises + 2)>;
  std::array<Table, kEulerSectors> best;
  Table turned;
  turned.fill(kNever);
  for (int sector = 0; sector < kEulerSectors; ++sector) {
    Table& sums = best[sector];
    sums.fill(kNever);
    shifted_products(a, b, sector, &sums[kFirst], kWidth);
    if (sector == 0) continue;
    const Table& before = best[sector - 1];
    for (int i = kFirst; i < kEnd; ++i)
      turned[i] = std::max(before[i], std::max(before[i - 1], before[i + 1]) - kTurnCost);
    for (int row = kFirst; row < kEnd; row += kWidth) {
      for (int i = row; i < row + kEulerTurns; ++i)
        sums[i] += std::max(turned[i], std::max(turned[i - kWidth], turned[i + kWidth]) - kRiseCost);
    }
  }

  auto place = static_cast<int>(std::ranges::max_element(best.back()) - best.back().begin());
  Alignment alignment{.cosine = static_cast<float>(best.back()[place]) / kUnitCosine};
  for (int sector = kEulerSectors - 1;; --sector) {
    alignment.shifts[sector] = {place % kWidth - 1 - EulerCode::kGreatestTurn,
                                place / kWidth - 1 - EulerCode::kGreatestRise};
    if (sector == 0) return alignment;
    const int from = place;
    std::int32_t highest = kNever;
    for (const int rise : {0, -1, 1}) {
      for (const int turn : {0, -1, 1}) {
        const int i = from + rise * kWidth + turn;
        const std::int32_t sum = best[sector - 1][i] - turn * turn * kTurnCost - rise * rise * kRiseCost;
        if (sum > highest) std::tie(highest, place) = std::pair(sum, i);
      }
    }
  }
}

/// The column of a ring that lies `turn` columns of a map from this one.
int turned_column(int column, int turn) {
  return (2 * column + turn + kEulerColumns) / 2 % EulerCode::kRingColumns;
}

/// Strangers agree by chance more widely when both codes crowd into the same few cells, as between
/// half-closed lids: the variance of their cosine grows by `crowding`. Fisher's transformation scales that
/// back, and leaves a perfect match at 1.
float discount(float cosine, float crowding) {
  // Sectors that slip overlap a little, and so can add up to more than 1.
  if (std::abs(cosine) >= 1) return std::copysign(1.0F, cosine);
  const double odds = portable::pow((1.0 + cosine) / (1.0 - cosine),
                                    portable::pow(std::max<double>(1, crowding), -kCrowdingPower));
  return static_cast<float>((odds - 1) / (odds + 1));
}

/// By where the codes have their energy, in coarse cells: that shows lashes and lids that no mask caught.
float crowding_of_energy(const EulerCode& a, const EulerCode& b, const Shifts& shifts) {
  constexpr int kCellColumns = kSectorColumns / 2;
  float sum = 0;
  for (int sector = 0; sector < kEulerSectors; ++sector) {
    for (int zone = 0; zone < EulerCode::kZones; ++zone) {
      float own = 0, other = 0;
      for (int column = sector * kCellColumns; column < (sector + 1) * kCellColumns; ++column) {
        own += a.energy(zone, column);
        other += b.energy(zone, turned_column(column, shifts[sector].x));
      }
      sum += own * other;
    }
  }
  return sum * kEulerSectors * EulerCode::kZones;
}

EulerMatch judge(const EulerCode& a, const EulerCode& b, const Alignment& alignment) {
  // The weights show crowding too, down to the finest mask.
  std::array<float, kEulerRows> own{}, other{}, both{}, least{};
  for (int column = 0; column < EulerCode::kRingColumns; ++column) {
    const float* first = a.weight.row(column);
    const float* second =
        b.weight.row(turned_column(column, alignment.shifts[2 * column / kSectorColumns].x));
    for (int y = 0; y < kEulerRows; ++y) {
      own[y] += first[y] * first[y];
      other[y] += second[y] * second[y];
      both[y] += first[y] * first[y] * second[y] * second[y];
      least[y] += std::min(first[y], second[y]);
    }
  }
  const auto mean = [](const auto& sums) {
    return std::accumulate(sums.begin(), sums.end(), 0.0F) / (EulerCode::kRingColumns * kEulerRows);
  };
  if (mean(both) == 0) return {};
  const float crowding =
      std::max(crowding_of_energy(a, b, alignment.shifts), mean(both) / (mean(own) * mean(other)));
  return {discount(alignment.cosine, crowding), mean(least)};
}

/// Sectors are cut from one code only. Choosing it by content makes the order of the arguments immaterial.
bool is_cut_first(const EulerCode& a, const EulerCode& b) {
  require(a.rings.size() > 0 && a.rings.size() == b.rings.size(),
          "these are not the Euler codes of two irises");
  return std::tie(a.rings.values, a.weight.values) <= std::tie(b.rings.values, b.weight.values);
}

}  // namespace

EulerMatch compare_euler_codes(const EulerCode& a, const EulerCode& b) {
  return is_cut_first(a, b) ? judge(a, b, align_sectors(a, b)) : judge(b, a, align_sectors(b, a));
}

EulerExplanation explain_euler_match(const EulerCode& a, const EulerCode& b) {
  constexpr float kDegrees = 360.0F / kEulerColumns;
  const bool in_order = is_cut_first(a, b);
  const EulerCode& cut = in_order ? a : b;
  const EulerCode& other = in_order ? b : a;
  const Alignment alignment = align_sectors(cut, other);
  EulerExplanation explanation{.match = judge(cut, other, alignment),
                               .agreement = {EulerCode::kRingColumns, kEulerRows}};
  for (int sector = 0; sector < kEulerSectors; ++sector) {
    const Pixel shift = alignment.shifts[sector];
    const Pixel in_a = in_order ? Pixel{} : shift;
    const float sign = in_order ? 1 : -1;
    const int middle =
        (sector * kSectorColumns + kSectorColumns / 2 + in_a.x + kEulerColumns) % kEulerColumns;
    EulerSector found{middle * kDegrees, sign * shift.x * kDegrees, sign * shift.y / kEulerRows};
    for (int x = sector * kSectorColumns; x < (sector + 1) * kSectorColumns; x += 2) {
      for (int i = 0; i < kEulerRows * kCurveModes; ++i) {
        const int product = cut.column(x)[i] * other.column(x + shift.x)[i + shift.y * kCurveModes];
        if (product == 0) continue;
        const float part = static_cast<float>(product) / kUnitCosine;
        explanation.agreement(turned_column(x / 2, in_a.x), i / kCurveModes + in_a.y) += part;
        found.similarity += part;
      }
    }
    explanation.sectors.push_back(found);
  }
  std::ranges::stable_sort(explanation.sectors, {}, &EulerSector::angle);
  return explanation;
}

}  // namespace topoprint

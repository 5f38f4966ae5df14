#include "fingerprint/vortex/screen.hpp"

#include <algorithm>

#include "fingerprint/vortex/screen_code.hpp"
#include "fingerprint/vortex/skin.hpp"

namespace topoprint {
namespace vortex {
namespace {

// These were chosen on the six FVC sets, by how few real strangers rank above a mate.
constexpr float kInnerRing = 10;
constexpr float kOuterRing = 34;
constexpr int kLeastQuality = 30;  ///< Of 255. Poorer ridges give no flow.
/// What a point adds where the flows agree, and takes where they cross. It is halfway at this many radians.
constexpr float kFlowGain = 5;
constexpr float kFlowLoss = 6.5F;
constexpr float kFlowTolerance = 0.3F;

constexpr float kReach = 46;
constexpr float kCellSide = 2 * kReach / kNeighbourCells;
/// A neighbour at this distance must be twice as trusted as an adjacent one, to be coded.
constexpr float kNearness = 40;
constexpr float kNeighbourGain = 16;
constexpr float kNeighbourLoss = 7.8F;
constexpr float kWeightFloor = 0.3F;  ///< Added to a weight, so that a doubtful neighbour still gains.
/// A neighbour may stray by a constant plus a share of its distance, and turn by this many radians.
constexpr float kSlack = 6.5F;
constexpr float kStretch = 0.115F;
constexpr float kTurnSlack = 0.9F;

/// A print in the lengths of a code.
struct View {
  explicit View(const VortexPrint& print) : skin(print, true), zoom(skin.unit_of(Ruler::period)) {}

  /// The wave at a place in a vortex's frame.
  [[nodiscard]] WaveSample sample_at(const Mark& mark, Point offset) const {
    return skin.sample_at(mark.place + zoom * turned(offset, mark.direction));
  }

  /// The flow at a point around a vortex, in its frame and in levels; negative if there are no ridges.
  [[nodiscard]] float flow_at(const Mark& mark, std::size_t point) const {
    constexpr std::size_t kInnerPoints = kFlowPoints * 7 / 20;
    const bool inner = point < kInnerPoints;
    const std::size_t around =
        512 * (inner ? point : point - kInnerPoints) / (inner ? kInnerPoints : kFlowPoints - kInnerPoints);
    const WaveSample sample = sample_at(mark, (inner ? kInnerRing : kOuterRing) * compass()[around]);
    if (sample.quality < kLeastQuality) return -1;
    const Point normal = turned_back(compass()[sample.normal], mark.direction);
    return (angle_of(turned(normal, normal)) + kPi) * (kFlowLevels / kTurn);
  }

  /// The other vortices within reach of one, in its frame.
  [[nodiscard]] std::vector<Mark> neighbours_of(const Mark& mark) const {
    std::vector<Mark> near;
    for (const Mark& other : skin.marks) {
      const Point offset = 1 / zoom * turned_back(other.place - mark.place, mark.direction);
      if (&other != &mark && squared_length(offset) < square(kReach))
        near.push_back({offset, turned_back(other.direction, mark.direction), other.weight});
    }
    return near;
  }

  Skin skin;
  float zoom;
};

int cell_of(float along) {
  return std::clamp(static_cast<int>((along + kReach) / kCellSide), 0, kNeighbourCells - 1);
}
float centre_of(int cell) { return (static_cast<float>(cell) + 0.5F) * kCellSide - kReach; }
int neighbour_name(int x, int y, int direction) {
  return (y * kNeighbourCells + x) * kNeighbourDirections + direction;
}

CodedVortex encode(const View& view, const Mark& mark) {
  const auto step = [&](float along) {
    return static_cast<std::uint8_t>(std::clamp(nearest(along / view.zoom / kPlaceStep), 0, UINT8_MAX));
  };
  CodedVortex coded{step(mark.place.x), step(mark.place.y),
                    static_cast<std::uint16_t>(compass_steps(angle_of(mark.direction)) & 511)};
  for (std::size_t point = 0; point < kFlowPoints; ++point) {
    const float flow = view.flow_at(mark, point);
    coded.flow[point] = flow < 0 ? kFlowLevels : static_cast<int>(flow) % kFlowLevels;
  }
  auto near = view.neighbours_of(mark);
  std::ranges::stable_sort(near, std::greater(),
                           [](const Mark& one) { return one.weight / (kNearness + length(one.place)); });
  for (std::size_t i = 0; i < std::min(near.size(), kCodedNeighbours); ++i) {
    const int direction =
        nearest(angle_of(near[i].direction) * (kNeighbourDirections / kTurn)) & (kNeighbourDirections - 1);
    coded.neighbours[i] = neighbour_name(cell_of(near[i].place.x), cell_of(near[i].place.y), direction);
  }
  return coded;
}

void tabulate_flow(const View& view, std::size_t lane, VortexProbe::Row* rows) {
  for (std::size_t point = 0; point < kFlowPoints; ++point, rows += kFlowLevels + 1) {
    const float flow = view.flow_at(view.skin.marks[lane], point);
    for (int level = 0; flow >= 0 && level < kFlowLevels; ++level) {
      const float angle = wrapped((static_cast<float>(level) + 0.5F - flow) * (kTurn / kFlowLevels)) / 2;
      rows[level].lanes[lane] = static_cast<std::int8_t>(
          nearest((kFlowGain + kFlowLoss) / (1 + square(angle / kFlowTolerance)) - kFlowLoss));
    }
  }
}

/// A candidate's neighbour loses wherever the probe has clear ridges, whatever its direction.
void tabulate_losses(const View& view, std::size_t lanes, VortexProbe::Row* rows) {
  for (int y = 0; y < kNeighbourCells; ++y) {
    for (int x = 0; x < kNeighbourCells; ++x) {
      const Point centre{centre_of(x), centre_of(y)};
      if (length(centre) > kReach + kCellSide) continue;
      VortexProbe::Row losses;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const float quality = quality_of(view.sample_at(view.skin.marks[lane], centre));
        losses.lanes[lane] = static_cast<std::int8_t>(nearest(-kNeighbourLoss * quality));
      }
      std::fill_n(rows + neighbour_name(x, y, 0), kNeighbourDirections, losses);
    }
  }
}

/// It gains instead where it is like this neighbour of the lane's vortex.
void tabulate_gains(const Mark& other, std::size_t lane, VortexProbe::Row* rows) {
  std::array<std::pair<int, float>, kNeighbourDirections> fits;  // The directions that fit, and how well.
  std::size_t count = 0;
  for (int direction = 0; direction < kNeighbourDirections; ++direction) {
    const Point coded = compass()[512 / kNeighbourDirections * direction];
    const float turn = squared_length(other.direction - coded) / square(kTurnSlack);
    if (turn < 1) fits[count++] = {direction, 1 - turn};
  }
  const Point place = other.place;
  const float slack = kSlack + kStretch * length(place);
  const float gain = kNeighbourGain * std::sqrt(other.weight + kWeightFloor);
  for (int y = cell_of(place.y - slack); y <= cell_of(place.y + slack); ++y) {
    for (int x = cell_of(place.x - slack); x <= cell_of(place.x + slack); ++x) {
      const float nearness = 1 - squared_length(Point{centre_of(x), centre_of(y)} - place) / square(slack);
      if (nearness <= 0) continue;
      for (const auto& [direction, fit] : std::span(fits).first(count)) {
        std::int8_t& entry = rows[neighbour_name(x, y, direction)].lanes[lane];
        entry = std::max(entry, static_cast<std::int8_t>(nearest(gain * (fit * nearness))));
      }
    }
  }
}

}  // namespace
}  // namespace vortex

Bytes vortex_code(const VortexPrint& print) {
  using namespace vortex;
  const View view(print);
  ByteWriter out;
  for (std::size_t i = 0; i < std::min(view.skin.marks.size(), kCodedVortices); ++i)
    out.append(
        std::bit_cast<std::array<std::uint8_t, sizeof(CodedVortex)>>(encode(view, view.skin.marks[i])));
  return std::move(out.bytes);
}

VortexProbe::VortexProbe(const VortexPrint& print) : table_(vortex::kFlowRows + vortex::kNeighbourRows) {
  using namespace vortex;
  const View view(print);
  const std::size_t lanes = std::min(view.skin.marks.size(), kLanes);
  Row* const neighbours = table_.data() + kFlowRows;
  tabulate_losses(view, lanes, neighbours);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const Mark& mark = view.skin.marks[lane];
    frames_.x[lane] = mark.place.x / view.zoom;
    frames_.y[lane] = mark.place.y / view.zoom;
    frames_.cosine[lane] = mark.direction.x;
    frames_.sine[lane] = mark.direction.y;
    tabulate_flow(view, lane, table_.data());
    for (const Mark& other : view.neighbours_of(mark)) tabulate_gains(other, lane, neighbours);
  }
  neighbours[0] = {};  // The name of no neighbour.
}

float VortexProbe::likeness(std::span<const std::uint8_t> code) const {
  return vortex::best_support(table_.data(), frames_, code);
}

std::size_t vortex_shortlist_size(std::size_t gallery_size) {
  // A poor mate can rank below some strangers, so the list grows with the gallery, though more slowly.
  constexpr std::size_t kShortestList = 20;
  return kShortestList + static_cast<std::size_t>(std::sqrt(gallery_size) * 3 / 4);
}

}  // namespace topoprint

// A generalised Hough transform: a fingertip's outline is tried at every place, angle and size, by adding up
// shifted maps of edge strength, one for each direction. Bytes keep that to a few milliseconds.
#include <array>

#include "fingerprint/photo/stages.hpp"

namespace topoprint::photo {
namespace {

constexpr int kDirections = 8;
constexpr int kAngles = 32;
/// Each radius is this much more than the last: four to an octave.
constexpr float kRadiusStep = 1.1892F;
constexpr int kRadii = 4;
/// The finest level reaches down by this many more.
constexpr int kSmallerRadii = 2;
constexpr std::size_t kKeptPerRadius = 5;

/// Points on each half of the tip, on each side, and inside. Their votes must fit a byte.
constexpr int kTipPoints = 7;
constexpr int kSidePoints = 5;
constexpr std::array<Point, 8> kInnerPlaces{
    {{0, 0.7F}, {-0.4F, 1.2F}, {0.4F, 1.2F}, {0, 1.5F}, {-0.4F, 1.9F}, {0.4F, 1.9F}, {0, 2.3F}, {0, 1.1F}}};
constexpr int kFullVote = 7;
constexpr int kMostVotes = kFullVote * (2 * kTipPoints + 1 + 2 * kSidePoints + kInnerPlaces.size());
static_assert(kMostVotes <= 255);
/// What is off the picture neither supports an outline nor rules it out.
constexpr std::uint8_t kUnseenVote = 2;
/// In radii: the point of the finger that is placed on each site.
constexpr float kPivotDepth = 1.4F;
/// Sites are every second cell. This many beyond the picture hold any point of the largest outline.
constexpr int kMargin = 22;

using Votes = Grid<std::uint8_t>;

/// The best vote among the cells around each site, which forgives a difference in shape.
Votes pool(const Grid<float>& strength) {
  const int width = strength.width / 2;
  const int height = strength.height / 2;
  Votes votes(width + 2 * kMargin, height + 2 * kMargin, kUnseenVote);
  std::vector<float> line(strength.width);
  for (int y = 0; y < height; ++y) {
    std::ranges::fill(line, 0.0F);
    for (int row = std::max(0, 2 * y - 1); row < std::min(2 * y + 3, strength.height); ++row) {
      std::transform(line.begin(), line.end(), strength.row(row), line.begin(),
                     [](float a, float b) { return std::max(a, b); });
    }
    for (int x = 0; x < width; ++x) {
      const float best = std::max({line[std::max(0, 2 * x - 1)], line[2 * x], line[2 * x + 1],
                                   line[std::min(2 * x + 2, strength.width - 1)]});
      votes(x + kMargin, y + kMargin) =
          static_cast<std::uint8_t>(nearest(std::min(best * 1.15F, 1.0F) * kFullVote));
    }
  }
  return votes;
}

struct Ballot {
  std::array<Votes, kDirections> edges;
  Votes calm;
};

Ballot prepare(const Edges& edges) {
  Ballot ballot{.calm = pool(edges.calm)};
  Grid<float> strength(edges.calm.width, edges.calm.height);
  for (int i = 0; i < kDirections; ++i) {
    const Point normal = compass()[i * 2 * kQuarterTurn / kDirections];
    for (std::size_t cell = 0; cell < strength.size(); ++cell)
      strength.values[cell] = edges.across(cell, normal);
    ballot.edges[i] = pool(strength);
  }
  return ballot;
}

FingerOutline outline_at(Point pivot, int angle, float radius) {
  const Point axis = compass()[angle * 4 * kQuarterTurn / kAngles];
  return {.tip = pivot - kPivotDepth * radius * axis, .axis = axis, .radius = radius};
}

/// The votes for one angle and radius, in sites, at every site.
void count_votes(const Ballot& ballot, int angle, float radius, Votes& total) {
  const FingerOutline outline = outline_at({}, angle, radius);
  std::vector<const std::uint8_t*> voters;
  const auto enlist = [&](const Votes& votes, Point offset) {
    voters.push_back(&votes(kMargin + nearest(offset.x), kMargin + nearest(offset.y)));
  };
  for (const auto& rim : {outline.tip_rim(kTipPoints), outline.side_rim(kSidePoints)}) {
    for (const auto& [place, normal] : rim)
      enlist(ballot.edges[(nearest(angle_of(normal) * (kDirections / kPi)) + kDirections) % kDirections],
             place);
  }
  for (const Point inside : kInnerPlaces)
    enlist(ballot.calm, outline.place(radius * inside.x, radius * inside.y));

  // Rows keep their margins, so that each map is added as one long run.
  const std::size_t count = total.size() - 2 * kMargin;
  std::uint8_t* sum = total.values.data();
  std::fill_n(sum, count, 0);
  static_assert(kMostVotes / kFullVote % 3 == 0);
  for (std::size_t v = 0; v < voters.size(); v += 3) {
    const auto [a, b, c] = std::array{voters[v], voters[v + 1], voters[v + 2]};
    for (std::size_t i = 0; i < count; ++i) sum[i] += a[i] + b[i] + c[i];
  }
}

void add_best_of_radius(const Ballot& ballot, float radius, std::vector<Silhouette>& found) {
  Votes total(ballot.calm.width, ballot.calm.height - 2 * kMargin);
  // The votes in the high byte, and their angle in the low one.
  Grid<std::uint16_t> best(total.width, total.height);
  for (int angle = 0; angle < kAngles; ++angle) {
    count_votes(ballot, angle, radius, total);
    std::ranges::transform(best.values, total.values, best.values.begin(),
                           [=](std::uint16_t old, std::uint8_t votes) {
                             return std::max(old, static_cast<std::uint16_t>(votes << 8 | angle));
                           });
  }
  const int width = best.width - 2 * kMargin;
  for (int y = 0; y < best.height; ++y) std::fill_n(&best(width, y), 2 * kMargin, 0);
  const int reach = nearest(radius / 2);
  for (std::size_t kept = 0; kept < kKeptPerRadius; ++kept) {
    const std::uint16_t top = std::ranges::max(best.values);
    if (top == 0) return;
    const Pixel site = best.pixel_at(std::ranges::find(best.values, top) - best.values.begin());
    found.push_back({outline_at(2 * point_at(site.x, site.y) + Point{0.5F, 0.5F}, top & 255, 2 * radius),
                     static_cast<float>(top >> 8) / kMostVotes});
    for (int y = std::max(0, site.y - reach); y <= std::min(site.y + reach, best.height - 1); ++y)
      std::fill(&best(std::max(0, site.x - reach), y), &best(site.x + reach + 1, y), 0);
  }
}

}  // namespace

std::vector<Silhouette> search_outlines(const Edges& edges, bool finest) {
  const Ballot ballot = prepare(edges);
  std::vector<Silhouette> found;
  float radius = kSearchRadius;
  for (int i = 0; finest && i < kSmallerRadii; ++i) radius /= kRadiusStep;
  for (int i = finest ? -kSmallerRadii : 0; i < kRadii; ++i, radius *= kRadiusStep)
    add_best_of_radius(ballot, radius / 2, found);
  return found;
}

}  // namespace topoprint::photo

#include "base/dense.hpp"
#include "fingerprint/vortex/comparison.hpp"
#include "fingerprint/vortex/descriptors.hpp"

namespace topoprint::vortex {
namespace {

/// The true pose of a poor or stretched print is seldom the best supported, but is usually among these.
constexpr std::size_t kSeeds = 10;
/// The second ruler is seldom the right one, so it gives few seeds.
constexpr std::size_t kSecondRulerSeeds = 2;
constexpr std::size_t kMostCandidates = 128;
/// Only the likeliest candidates propose a pose: this many, and more for each seed that is wanted.
constexpr std::size_t kProposers = 16;
constexpr std::size_t kProposersPerSeed = 4;
/// Each vortex of a offers a few partners. In a patch it offers more, up to this many candidates in all,
/// since the patch's edge cuts its descriptor short.
constexpr std::size_t kFewestPartners = 3;
constexpr std::size_t kMostPartners = 8;
constexpr std::size_t kPatchCandidates = 56;
/// Two pairs agree if their distances differ by less than a constant plus a share of the distance. Across
/// the line between them the share is larger, because a vortex's direction is known to some degrees only.
constexpr float kSlack = 4.0F;
constexpr float kSlackAcross = 6.0F;
constexpr float kStretchShare = 0.12F;
constexpr float kTurnShare = 0.25F;
/// The cosine of the largest angle between the rotations of two pairs that agree.
constexpr float kLeastTurnCosine = 0.85F;
/// The seed's own direction counts in its rotation like a neighbour at this distance.
constexpr float kDirectionLever = 15.0F;
/// Added to a vortex's weight, so that a doubtful one can still propose.
constexpr float kWeightFloor = 0.3F;
/// A proposer that agrees this closely with a chosen seed would only repeat it.
constexpr float kSameSeed = 0.7F;
/// Descriptors forgive this difference of scale, so the second ruler is tried only beyond it.
constexpr float kRulersAgree = 0.08F;

struct Candidate {
  int a;
  int b;
  float likeness;
};

std::vector<Candidate> best_candidates(const Skin& a, const Skin& b, const Grid<float>& likeness) {
  std::vector<float> trust(likeness.width);
  for (int j = 0; j < likeness.width; ++j) trust[j] = std::sqrt(b.marks[j].weight + kWeightFloor);
  std::vector<Candidate> candidates;
  const std::size_t partners =
      std::clamp(kPatchCandidates / (a.marks.size() + 1), kFewestPartners, kMostPartners);
  candidates.reserve(a.marks.size() * partners);
  for (int i = 0; i < likeness.height; ++i) {
    std::array<Candidate, kMostPartners> room{};
    const std::span best(room.data(), partners);
    for (int j = 0; j < likeness.width; ++j) {
      Candidate next{i, j, likeness(j, i) * trust[j]};
      if (next.likeness <= best.back().likeness) continue;
      for (Candidate& kept : best) {
        if (next.likeness > kept.likeness) std::swap(next, kept);
      }
    }
    for (const Candidate& kept : best) {
      if (kept.likeness > 0)
        candidates.push_back({i, kept.b, kept.likeness * std::sqrt(a.marks[i].weight + kWeightFloor)});
    }
  }
  std::ranges::sort(candidates, [](const Candidate& p, const Candidate& q) {
    return p.likeness != q.likeness ? p.likeness > q.likeness : std::pair(p.a, p.b) < std::pair(q.a, q.b);
  });
  candidates.resize(std::min(candidates.size(), kMostCandidates));
  return candidates;
}

using Column = std::array<float, kMostCandidates>;

/// The candidates' geometry, by columns so that it vectorises.
struct Table {
  std::size_t size = 0;
  Column ax{}, ay{}, bx{}, by{}, turn_x{}, turn_y{}, likeness{};

  [[nodiscard]] Point in_a(std::size_t i) const { return {ax[i], ay[i]}; }
  [[nodiscard]] Point in_b(std::size_t i) const { return {bx[i], by[i]}; }
  [[nodiscard]] Point turn(std::size_t i) const { return {turn_x[i], turn_y[i]}; }

  /// 0 to 1 for each candidate: how well it fits the pose of the proposer.
  [[nodiscard]] Column agreement_with(std::size_t proposer) const {
    Column agreement{};
    for (std::size_t i = 0; i < size; ++i) {
      const Point from = turned(in_a(i) - in_a(proposer), turn(proposer));
      const Point to = in_b(i) - in_b(proposer);
      const float distance = length(from);
      const float misfit = square((length(to) - distance) / (kSlack + kStretchShare * distance)) +
                           squared_length(to - from) / (2 * square(kSlackAcross + kTurnShare * distance)) +
                           (1 - inner(turn(i), turn(proposer))) * (0.5F / (1 - kLeastTurnCosine));
      agreement[i] = std::max(1 - misfit, 0.0F);
    }
    return agreement;
  }
};

Table tabulate(const Skin& a, const Skin& b, float zoom, const std::vector<Candidate>& candidates) {
  Table table{.size = candidates.size()};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Mark& from = a.marks[candidates[i].a];
    const Mark& to = b.marks[candidates[i].b];
    const Point turn = turned_back(to.direction, from.direction);
    table.ax[i] = from.place.x;
    table.ay[i] = from.place.y;
    table.bx[i] = to.place.x / zoom;
    table.by[i] = to.place.y / zoom;
    table.turn_x[i] = turn.x;
    table.turn_y[i] = turn.y;
    table.likeness[i] = candidates[i].likeness;
  }
  return table;
}

/// The similarity about the proposer that best fits the pairs that agree with it, the near ones most.
Point fit_turn(const Table& table, std::size_t proposer, const Column& agreement) {
  Point moment;
  float inertia = kTiny;
  for (std::size_t i = 0; i < table.size; ++i) {
    if (agreement[i] == 0) continue;
    const Point from = table.in_a(i) - table.in_a(proposer);
    const float weight =
        agreement[i] * table.likeness[i] / (squared_length(from) + square(2 * kDirectionLever));
    moment += weight * (turned_back(table.in_b(i) - table.in_b(proposer), from) +
                        square(kDirectionLever) * table.turn(i));
    inertia += weight * (squared_length(from) + square(kDirectionLever));
  }
  return 1 / inertia * moment;
}

std::vector<Seed> find_seeds_by(const Skin& a, const Skin& b, Ruler ruler, std::size_t count) {
  const auto candidates = best_candidates(a, b, compare_descriptors(a.print, b.print, ruler));
  const float zoom = b.unit_of(ruler) / a.unit_of(ruler);
  const Table table = tabulate(a, b, zoom, candidates);
  std::vector<float> support(std::min(candidates.size(), kProposers + kProposersPerSeed * count));
  for (std::size_t i = 0; i < support.size(); ++i) support[i] = dot(table.agreement_with(i), table.likeness);

  std::vector<Seed> seeds;
  while (seeds.size() < count && !support.empty()) {
    const auto best = static_cast<std::size_t>(std::ranges::max_element(support) - support.begin());
    if (support[best] <= 0) break;
    const Column agreement = table.agreement_with(best);
    seeds.push_back(
        {candidates[best].a, candidates[best].b, zoom * fit_turn(table, best, agreement), support[best]});
    for (std::size_t i = 0; i < support.size(); ++i) {
      if (agreement[i] > kSameSeed) support[i] = 0;
    }
  }
  return seeds;
}

}  // namespace

std::vector<Seed> find_seeds(const Skin& a, const Skin& b) {
  auto seeds = find_seeds_by(a, b, Ruler::resolution, kSeeds);
  const auto period = [](const Skin& skin) { return skin.print.period / skin.print.dpi; };
  if (std::abs(portable::log(period(a) / period(b))) < kRulersAgree) return seeds;
  for (const Seed& seed : find_seeds_by(a, b, Ruler::period, kSecondRulerSeeds)) seeds.push_back(seed);
  std::ranges::stable_sort(seeds, std::greater(), &Seed::support);
  return seeds;
}

}  // namespace topoprint::vortex

// Skin never lands twice in just the same shape. So what two prints share exactly, while the rest of them
// disagrees, is no skin: it is a leftover print, a form or a stamp that was taken for a part of the finger.
#include "base/dense.hpp"
#include "fingerprint/vortex/comparison.hpp"
#include "fingerprint/vortex/descriptors.hpp"
#include "image/filters.hpp"
#include "image/pieces.hpp"

namespace topoprint::vortex {
namespace {

// These were chosen on the seven training sets, clean and with leftover prints, stamps and handwriting.

/// A copy is a piece whose phase difference has a mean cosine above the first. Its core, above the second,
/// covers at least this many square periods and this share of it.
constexpr float kRimCosine = 0.6F;
constexpr float kCoreCosine = 0.97F;
constexpr float kLeastCore = 12;
constexpr float kLeastCoreShare = 0.15F;
/// A file is an exact copy of itself. So something must also disagree, over this share of the copy's area.
constexpr float kLeastConflict = 0.1F;
/// A copy is removed with a margin, up to where it fills this share of the surroundings, pooled in cells.
constexpr float kMarginShare = 0.25F;
constexpr float kMarginSigma = 1.2F;
/// A copy lies in the middle if its share there exceeds its share of the whole overlap by this much.
constexpr float kCentralExcess = 0.05F;

/// A copy is first sought at spots this many pixels apart, each with four more around it.
constexpr int kSpotSpacing = 12;
constexpr std::array<Point, 5> kSpot{{{0, 0}, {-8, -8}, {8, 8}, {8, -8}, {-8, 8}}};
/// In 256ths of a turn.
constexpr int kSpotTolerance = 16;

/// A warp may follow a background if it has this many square periods in phase, and this share of its
/// conflict.
constexpr float kLeastAgreement = 40;
constexpr float kLeastAgreementShare = 0.3F;
/// In pixels across the ridges: how far a tie may miss and still count, in each round of a rigid fit.
constexpr std::array kTolerances{3.0F, 2.0F, 1.0F, 0.7F, 0.5F, 0.5F, 0.4F, 0.4F};
/// Each round overshoots, since a tie pulls along one axis only.
constexpr float kOvershoot = 1.5F;
/// Paper keeps its size to within this share, and most impressions of a finger do not.
constexpr float kScaleTolerance = 0.004F;

/// Whether the ridges lie on each other around some spot. It spares most pairs the whole phase check.
bool has_a_spot_in_phase(const Skin& a, const Skin& b, const Similarity& pose) {
  const Compass& points = compass();
  const auto in_phase = [&](Point place) {
    const WaveSample here = a.sample_at(place);
    if (here.quality == 0) return false;
    const WaveSample there = wave_at(b.print.wave, pose(place), points);
    const Point ridge = turned(points[here.normal + kQuarterTurn], pose.turn);
    return there.quality != 0 &&
           std::abs(static_cast<std::int8_t>(phase_lead(here, ridge, there, points))) < kSpotTolerance;
  };
  for (int y = kSpotSpacing / 2; y < kCoarseStep * a.print.wave.height; y += kSpotSpacing) {
    for (int x = kSpotSpacing / 2; x < kCoarseStep * a.print.wave.width; x += kSpotSpacing) {
      if (std::ranges::all_of(kSpot, [&](Point offset) { return in_phase(point_at(x, y) + offset); }))
        return true;
    }
  }
  return false;
}

/// The area of the overlap where the values have some degree, however poor the ridges are.
float area_where(const PhaseCheck& check, const Grid<float>& values, Ramp degree) {
  const auto degrees = map_pixels([=](float weight, float value) { return weight > 0 ? degree(value) : 0; },
                                  check.overlap, values);
  return kCheckArea * sum_of(degrees.values);
}

/// 1 in the cells that are copies, and 0 elsewhere.
Grid<float> mark_copies(const PhaseCheck& check) {
  const Grid<float>& cosines = check.in_phase;
  Grid<float> copies(cosines.width, cosines.height);
  for (const Piece& piece :
       find_pieces(map_pixels([](float cosine) -> std::uint8_t { return cosine > kRimCosine; }, cosines))) {
    const auto core = static_cast<float>(
        std::ranges::count_if(piece, [&](Pixel cell) { return cosines(cell.x, cell.y) > kCoreCosine; }));
    if (kCheckArea * core < kLeastCore || core < kLeastCoreShare * static_cast<float>(piece.size())) continue;
    for (const Pixel cell : piece) copies(cell.x, cell.y) = 1;
  }
  return copies;
}

bool lies_in_the_middle(const PhaseCheck& check, const Grid<float>& copies) {
  const auto share_by = [&](const Grid<float>& weights) {
    return dot(weights.values, copies.values) / (sum_of(weights.values) + kTiny);
  };
  const auto everywhere = map_pixels([](float weight) { return weight > 0 ? 1.0F : 0.0F; }, check.overlap);
  return share_by(weigh_middle(check.overlap)) > share_by(everywhere) + kCentralExcess;
}

/// `shares` lies over a, and `to_a` takes a place of this print there.
Remainder remove_copies(const Skin& skin, const Grid<float>& shares, const Similarity& to_a) {
  const auto is_copy = [&](Point place) {
    const Point there = 1 / kCheckPixels * to_a(place);
    const Pixel cell{nearest(there.x), nearest(there.y)};
    return shares.contains(cell.x, cell.y) && shares(cell.x, cell.y) > kMarginShare;
  };
  Remainder rest{.print = skin.print};
  rest.print.vortices.clear();
  for (int i = 0; i < static_cast<int>(skin.marks.size()); ++i) {
    if (is_copy(skin.marks[i].place)) continue;
    rest.print.vortices.push_back(skin.print.vortices[i]);
    rest.indices.push_back(i);
  }
  Grid<WaveSample>& wave = rest.print.wave;
  for (int y = 0; y < wave.height; ++y) {
    for (int x = 0; x < wave.width; ++x) {
      if (is_copy(kCoarseStep * point_at(x, y))) wave(x, y) = {};
    }
  }
  describe_vortices(rest.print);
  return rest;
}

/// Leaves each pixel of the image where it is.
Similarity pose_in_place(const Skin& a, const Skin& b) {
  const GridPlacement& from = a.print.wave_placement;
  const GridPlacement& to = b.print.wave_placement;
  return {{from.step / to.step, 0}, kCoarseStep * to.to_grid(from.origin)};
}

/// The pose of what agrees under a warp. The warp is sure only across the ridges, and bends where it met the
/// fingers, so the fit is robust.
Similarity fit_rigid_pose(const Skin& b, const Findings& findings) {
  const PhaseCheck& check = findings.check;
  std::vector<Tie> ties;
  for (int y = 0; y < check.overlap.height; y += 2) {
    for (int x = 0; x < check.overlap.width; x += 2) {
      const float weight = check.overlap(x, y) * square(kInPhase(check.in_phase(x, y)));
      const Point from = kCheckPixels * point_at(x, y);
      if (weight > 0) ties.push_back({from, findings.alignment.warp.near(from).place, weight});
    }
  }
  const Compass& points = compass();
  Similarity pose = fit_similarity(ties);
  std::vector<Tie> across(ties.size());
  for (const float tolerance : kTolerances) {
    std::ranges::transform(ties, across.begin(), [&](const Tie& tie) {
      const Point normal = points[b.sample_at(tie.to).normal];
      const float miss = inner(tie.to - pose(tie.from), normal);
      return Tie{tie.from, pose(tie.from) + kOvershoot * miss * normal,
                 tie.weight / square(1 + square(miss / tolerance))};
    });
    pose = fit_similarity(across);
  }
  return pose;
}

enum class Middle { may_be_background, is_finger };

std::optional<Remainders> remove_under(const Skin& a, const Skin& b, const Similarity& pose, Middle middle) {
  if (!has_a_spot_in_phase(a, b, pose)) return std::nullopt;
  const PhaseCheck check = check_phase(a, b, {.warp = Warp::of(pose, a.extent())});
  const Grid<float> copies = mark_copies(check);
  const float copied = kCheckArea * sum_of(copies.values);
  if (copied == 0 || area_where(check, check.coherence, kIncoherent) < kLeastConflict * copied ||
      (middle == Middle::is_finger && lies_in_the_middle(check, copies)))
    return std::nullopt;
  const auto shares = gaussian_blur(copies, kMarginSigma);
  return Remainders{remove_copies(a, shares, {}), remove_copies(b, shares, pose.inverse())};
}

}  // namespace

std::optional<Remainders> remove_fixed_background(const Skin& a, const Skin& b) {
  const Similarity pose = pose_in_place(a, b);
  // Far apart in their images or unlike in size, two prints share no pixels, and `nearest` has its bounds.
  if (length(pose.shift) > kLargestWindow || std::abs(portable::log2(pose.turn.x)) > 1) return std::nullopt;
  return remove_under(a, b, pose, Middle::may_be_background);
}

std::optional<Remainders> remove_aligned_background(const Skin& a, const Skin& b, const Findings& findings) {
  const PhaseCheck& check = findings.check;
  const float agreement = area_where(check, check.in_phase, kInPhase);
  const float conflict = area_where(check, check.coherence, kIncoherent);
  if (agreement < std::max(kLeastAgreement, kLeastAgreementShare * conflict) ||
      conflict < kLeastConflict / 2 * agreement)
    return std::nullopt;
  const Similarity pose = fit_rigid_pose(b, findings);
  if (std::abs(length(pose.turn) / pose_in_place(a, b).turn.x - 1) > kScaleTolerance) return std::nullopt;
  // A finger that is pressed lightly can be nearly as exact as a copy, but a background lies around it.
  return remove_under(a, b, pose, Middle::is_finger);
}

}  // namespace topoprint::vortex

// Splits a window into regions of skin. Each grows from its heart, the place with the boldest regular ridges,
// into a body of ridges like those, and then into a fringe of poorer ones. It takes a convex outline, as a
// finger has, so a smudge or a scar inside it stays and whatever lies beside it goes.
#include "fingerprint/vortex/regions.hpp"

#include <numeric>

#include "base/statistics.hpp"

namespace topoprint::vortex {
namespace {

// The shares were chosen on the seven training sets, clean and with text, boxes, patterns and leftover
// prints.

constexpr std::size_t kMostRegions = 8;
/// A heart is about five ridges across, and more regular than all but specks of text and photographs.
constexpr float kHeartSigma = 10;
constexpr float kLeastHeart = 0.3F;
/// Pooled over a ridge, a block of the body has these shares of its heart's regularity and contrast.
constexpr float kBodySigma = 5;
constexpr float kBodyRegularity = 0.45F;
constexpr float kBodyContrast = 0.42F;
/// One wave explains at least this share as much of it, which it does not of small type.
constexpr float kBodyExplained = 0.38F;
/// By the share of a body that is skin. Stamps have 0.33 to 0.4, and the poorest of 1,000 real prints 0.43.
/// What is no better than a stamp gets no fringe, and its contrast counts this little.
constexpr Ramp kSkinShare{0.33F, 0.48F};
constexpr float kLeastSkinShareForFringe = 0.4F;
constexpr float kLeastBoldnessShare = 0.1F;
/// A piece this large and this near belongs to the body, cut off by a crease, unless the two exceed a finger.
constexpr float kSmallestPiece = 15;
constexpr float kWidestGap = 20;
constexpr float kLargestJoinedArea = 1400;
/// The fringe lies this near the body, and has these shares of the heart's regularity, along the ridges if
/// not across them, and of its contrast. What is much bolder than the body's clearest ridges is ink.
constexpr float kFringeReach = 60;
constexpr float kFringeRegularity = 0.35F;
constexpr float kFringeContrast = 0.36F;
constexpr float kInkContrast = 1.25F;
/// It fills this share of its surroundings, which a ruled line or a line of text does not.
constexpr float kFringeSigma = 8;
constexpr float kFringeShare = 0.75F;
/// A region larger than this may be a finger and a leftover print, and keeps only ridges with this much
/// contrast.
constexpr float kLargestFlatFinger = 1500;
constexpr float kCrowdedContrast = 0.62F;
/// The outline lies this far out, for the ridges that fade around a finger; less where a pattern begins
/// there.
constexpr float kMargin = 12;
constexpr float kTightMargin = 6;
/// A body that is both small and poor is likely a part of the finger only, and gets up to this much more.
constexpr float kPoorMargin = 25;
constexpr Ramp kSmallBody{450, 150};
constexpr Ramp kPoorHeart{0.85F, 0.65F};
/// A printed pattern claims the blocks that have this share of it around them. Some of it goes unmarked, so a
/// heart that is this much bolder than the pattern takes only blocks that are somewhat bolder too.
constexpr float kPrintedShare = 0.15F;
constexpr float kMuchBolder = 1.6F;
constexpr float kSomewhatBolder = 1.2F;
/// How far a block counts as skin, by its regularity.
constexpr Ramp kSkin{0.3F, 0.7F};
constexpr float kClearestQuantile = 0.9F;

struct Heart {
  Pixel block;
  float regularity;
  float strength;
};

Piece take_piece(std::vector<Piece>& pieces, Pixel block) {
  const auto holds = [&](const Piece& piece) { return std::ranges::find(piece, block) != piece.end(); };
  return std::exchange(*std::ranges::find_if(pieces, holds), {});
}

/// The blocks of a window, from which regions are taken one by one.
class Blocks {
 public:
  Blocks(const RidgeField& field, Regularity regularity, const Mask& printed)
      : field_(field),
        regularity_(std::move(regularity)),
        strength_(at_blocks(field.strength)),
        explained_(pooled(at_blocks(field.explained), kBodySigma)),
        printed_(printed) {
    if (area_of(printed) == 0) return;
    pattern_strength_ = strength_within(printed) * kBlockArea / area_of(printed);
    claim(map_pixels([](float share) -> std::uint8_t { return share > kPrintedShare; },
                     pooled(printed, kBodySigma)));
  }

  std::optional<Region> take_region() {
    const auto heart = find_heart();
    if (!heart) return std::nullopt;
    const auto across = pooled(regularity_.across, kBodySigma);
    Region region = grow(*heart, across, kBodyContrast, kFringeContrast);
    if (area_of(fill(region.outline)) > kLargestFlatFinger)
      region = grow(*heart, across, kCrowdedContrast, kCrowdedContrast);
    region.outline =
        region.outline.widened(pattern_strength_ > 0 ? kTightMargin
                                                     : kMargin + kPoorMargin * kSmallBody(region.body_area) *
                                                                     kPoorHeart(region.heart));
    claim(fill(region.outline));
    return region;
  }

 private:
  /// The body and the fringe take blocks with at least these shares of the heart's contrast.
  [[nodiscard]] Region grow(const Heart& heart, const Grid<float>& across, float body_share,
                            float fringe_share) const {
    const Piece body = grow_body(heart, across, least_strength(heart, body_share));
    const Outline around_body(body, kBlockStep);
    Region region = measure(heart, body);
    region.dominance = dominance_of(around_body.widened(kTightMargin), region.strength);
    region.outline = around_body;
    if (region.skin_area > kLeastSkinShareForFringe * region.body_area)
      region.outline = Outline(add_fringe(heart, around_body, across, least_strength(heart, fringe_share),
                                          kInkContrast * region.strength),
                               kBlockStep);
    return region;
  }

  [[nodiscard]] Mask fill(const Outline& outline) const {
    return outline.fill(strength_.width, strength_.height, kBlockStep);
  }

  [[nodiscard]] float strength_within(const Mask& blocks) const {
    return std::inner_product(blocks.values.begin(), blocks.values.end(), strength_.values.begin(), 0.0F);
  }

  /// Ink that is bolder than the region counts no more than its ridges, or a ruled box would outweigh a faint
  /// finger.
  [[nodiscard]] float dominance_of(const Outline& outline, float clearest) const {
    const Mask inside = fill(outline);
    float own = 0;
    float all = kTiny;
    for (std::size_t i = 0; i < inside.size(); ++i) {
      const float strength = std::min(strength_.values[i], kInkContrast * clearest);
      own += inside.values[i] != 0 ? strength : 0;
      all += inside.values[i] != 0 || printed_.values[i] == 0 ? strength : 0;
    }
    return own / all;
  }

  [[nodiscard]] float least_strength(const Heart& heart, float share) const {
    const bool bolder = heart.strength > kMuchBolder * pattern_strength_;
    return std::max(share * heart.strength, bolder ? kSomewhatBolder * pattern_strength_ : 0);
  }

  void claim(const Mask& blocks) {
    for (Grid<float>* grid : {&regularity_.across, &regularity_.along})
      *grid =
          map_pixels([](float value, std::uint8_t taken) { return taken != 0 ? 0 : value; }, *grid, blocks);
  }

  [[nodiscard]] std::optional<Heart> find_heart() const {
    const auto regularity = pooled(regularity_.across, kHeartSigma);
    if (std::ranges::max(regularity.values) <= kLeastHeart) return std::nullopt;
    const auto boldness = pooled(map_pixels(std::multiplies(), regularity_.across, strength_), kHeartSigma);
    const auto merit = map_pixels([](float regular, float bold) { return (regular - kLeastHeart) * bold; },
                                  regularity, boldness);
    const auto best = static_cast<std::size_t>(std::ranges::max_element(merit.values) - merit.values.begin());
    if (merit.values[best] <= 0) return std::nullopt;
    return Heart{merit.pixel_at(best), regularity.values[best],
                 boldness.values[best] / regularity.values[best]};
  }

  [[nodiscard]] Piece grow_body(const Heart& heart, const Grid<float>& across, float least) const {
    Mask alike = map_pixels(
        [&](float regularity, float strength, float explained) -> std::uint8_t {
          return regularity > kBodyRegularity * heart.regularity && strength > least &&
                 explained > kBodyExplained * explained_(heart.block.x, heart.block.y);
        },
        across, strength_, explained_);
    alike(heart.block.x, heart.block.y) = 1;
    auto pieces = find_pieces(alike);
    Piece body = take_piece(pieces, heart.block);
    const Outline near = Outline(body, kBlockStep).widened(kWidestGap);
    const auto is_near = [&](Pixel block) { return near.contains(kBlockStep * point_at(block.x, block.y)); };
    for (const Piece& piece : pieces) {
      if (area_of(piece) >= kSmallestPiece && area_of(body) + area_of(piece) < kLargestJoinedArea &&
          std::ranges::any_of(piece, is_near))
        body.insert(body.end(), piece.begin(), piece.end());
    }
    return body;
  }

  [[nodiscard]] Piece add_fringe(const Heart& heart, const Outline& body, const Grid<float>& across,
                                 float least, float most) const {
    const Mask inside = fill(body);
    const auto ridged = map_pixels(
        [&](float regular, float continuous, float strength, std::uint8_t near,
            std::uint8_t within) -> std::uint8_t {
          return within != 0 ||
                 (near != 0 && std::max(regular, continuous) > kFringeRegularity * heart.regularity &&
                  strength > least && strength < most);
        },
        across, pooled(regularity_.along, kBodySigma), strength_, fill(body.widened(kFringeReach)), inside);
    Mask thick = map_pixels(
        [](float share, std::uint8_t within) -> std::uint8_t { return within != 0 || share > kFringeShare; },
        pooled(ridged, kFringeSigma), inside);
    thick(heart.block.x, heart.block.y) = 1;
    auto pieces = find_pieces(thick);
    return take_piece(pieces, heart.block);
  }

  [[nodiscard]] Region measure(const Heart& heart, const Piece& body) const {
    const Compass& points = compass();
    Region region{.heart = heart.regularity, .body_area = area_of(body), .on_pattern = pattern_strength_ > 0};
    std::vector<float> strengths;
    Point quadrupled;
    float mass = kTiny;
    for (const auto [x, y] : body) {
      const float regularity = regularity_.across(x, y);
      const Pixel pixel{kBlockStep * x, kBlockStep * y};
      region.skin_area += kBlockArea * kSkin(regularity);
      region.centre += regularity * point_at(pixel.x, pixel.y);
      region.frequency += regularity * field_.frequency(pixel.x / kCoarseStep, pixel.y / kCoarseStep);
      quadrupled += regularity * points[4 * compass_steps(field_.normal(pixel.x, pixel.y)) % 512];
      mass += regularity;
      strengths.push_back(strength_(x, y));
    }
    region.centre = 1 / mass * region.centre;
    region.frequency /= mass;
    region.squareness = length(quadrupled) / mass;
    region.strength = order_statistic(std::move(strengths), kClearestQuantile);
    region.contrast = region.strength * field_.clearest;
    region.boldness =
        region.contrast * std::max(kSkinShare(region.skin_area / region.body_area), kLeastBoldnessShare);
    return region;
  }

  const RidgeField& field_;
  Regularity regularity_;  ///< 0 where a printed pattern or an earlier region lies.
  Grid<float> strength_;
  Grid<float> explained_;
  const Mask& printed_;
  float pattern_strength_ = 0;  ///< The mean within printed patterns.
};

}  // namespace

std::vector<Region> find_regions(const RidgeField& field, Regularity regularity, const Mask& printed) {
  Blocks blocks(field, std::move(regularity), printed);
  std::vector<Region> regions;
  for (std::size_t count = 0; count < kMostRegions; ++count) {
    const auto region = blocks.take_region();
    if (!region) break;
    if (region->skin_area >= kLeastSkinArea) regions.push_back(*region);
  }
  return regions;
}

}  // namespace topoprint::vortex

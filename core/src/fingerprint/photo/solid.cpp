// Tells a finger from a print. A finger is a rounded body before a scene, and its ridges are a faint ripple
// on it. A print is ink on a flat ground, whose only other edges are those of its platen.
#include <array>

#include "base/statistics.hpp"
#include "fingerprint/photo/stages.hpp"
#include "fingerprint/vortex/signs.hpp"
#include "image/resample.hpp"

namespace topoprint::photo {
namespace {

/// Ridges over the grey value around them. Ink has more; 98 rendered photos in 100 have under 0.2.
constexpr float kMostContrast = 0.3F;
/// Leftover prints at 30% of a finger's contrast have more than the first. The step around their tips is at
/// most 0.9 of their ridges' amplitude, under the second.
constexpr float kFaintInkContrast = 0.09F;
constexpr float kFaintRounding = 1.5F;
/// The points for each sign of a finger are mostly the rounded weights of a logistic regression: of 809
/// rendered photos, against real scans that were faded, inverted, enlarged, turned, unevenly lit, or pasted
/// on a page.
constexpr float kLeastPoints = 18.7F;

/// On each half of the tip.
constexpr int kTipPoints = 10;

/// Tones at a scale that hides the ridges of a finger of this radius.
class Tones {
 public:
  Tones(Pyramid& pyramid, float radius) : radius_(radius) {
    int depth = 0;
    while (radius >= kSearchRadius * static_cast<float>(2 << depth)) ++depth;
    level_ = &pyramid.level(depth);
    zoom_ = 1 / static_cast<float>(1 << depth);
  }
  [[nodiscard]] bool shows(Point place) const {
    return level_->contains(nearest(zoom_ * place.x), nearest(zoom_ * place.y));
  }
  [[nodiscard]] float at(Point place) const {
    return sample_bilinear(*level_, zoom_ * place.x, zoom_ * place.y);
  }
  /// So many radii outside a point of the rim, and so many along it.
  [[nodiscard]] float beside(const RimPoint& point, float out, float along = 0) const {
    return at(point.place + radius_ * turned(point.normal, {out, along}));
  }

 private:
  const GrayImage* level_;
  float zoom_;
  float radius_;
};

/// The quantile of a measure over some items, or 0 if there are none.
template <class Items, class Measure>
float quantile_of(const Items& items, double share, Measure measure) {
  std::vector<double> values(items.size());
  std::ranges::transform(items, values.begin(), measure);
  return values.empty() ? 0 : static_cast<float>(quantile(std::move(values), share));
}

/// The step in tone that follows the curve of the tip, on the weaker of its shoulders. A platen has corners.
float rounded_step(const Tones& tones, std::span<const RimPoint> tip) {
  constexpr float kHalfStep = 0.07F;
  const auto step_at = [&](const RimPoint& point) {
    float step = 0;
    for (const float out : {-0.15F, -0.075F, 0.0F, 0.075F, 0.15F}) {
      const float across = tones.beside(point, out + kHalfStep) - tones.beside(point, out - kHalfStep);
      const float along = tones.beside(point, out, kHalfStep) - tones.beside(point, out, -kHalfStep);
      step = std::max(step, std::abs(across) - 2 * std::abs(along));
    }
    return step;
  };
  return std::min(quantile_of(tip.subspan(3, 5), 0.5, step_at),
                  quantile_of(tip.subspan(kTipPoints + 3, 5), 0.5, step_at));
}

/// The step in tone across the rim, over the ridges' amplitude there. A print has none where it has no ink.
float bare_step(const Tones& tones, const std::vector<RimPoint>& rim, const RidgeSurvey& ridges) {
  return quantile_of(rim, 0.75, [&](const RimPoint& point) {
    const SkinSample closest = std::ranges::min(
        ridges.samples, {}, [&](const SkinSample& one) { return squared_length(one.place - point.place); });
    return std::abs(tones.beside(point, 0.12F) - tones.beside(point, -0.12F)) /
           (closest.amplitude + 0.3F * ridges.amplitude);
  });
}

/// How much the tone varies around the outline. Paper and platens are flat.
float scenery(const Tones& tones, const std::vector<RimPoint>& rim) {
  return quantile_of(rim, 0.5, [&](const RimPoint& point) {
    return std::abs(tones.beside(point, 0.35F, 0.1F) - tones.beside(point, 0.35F, -0.1F)) +
           std::abs(tones.beside(point, 0.6F) - tones.beside(point, 0.2F));
  });
}

/// The same for patterns as fine as ridges, such as wood and cloth have.
float grain(Pyramid& pyramid, const Tones& tones, const std::vector<RimPoint>& rim, float radius) {
  const Tones fine(pyramid, radius / 4);
  return quantile_of(rim, 0.5, [&](const RimPoint& point) {
    float sum = 0;
    for (const float out : {0.3F, 0.45F, 0.6F}) {
      const Point place = point.place + out * radius * point.normal;
      sum += std::abs(fine.at(place) - tones.at(place));
    }
    return sum / 3;
  });
}

/// The correlation of the tone with the ridges' amplitude. Light brightens ridges, and ink darkens a print.
float lit_ridges(const Tones& tones, const std::vector<SkinSample>& samples) {
  const auto sample_at = [&](const SkinSample& sample) {
    return Point{tones.at(sample.place), sample.amplitude};
  };
  Point mean;
  for (const SkinSample& sample : samples) mean += 1 / static_cast<float>(samples.size()) * sample_at(sample);
  Point squares;
  float product = 0;
  for (const SkinSample& sample : samples) {
    const auto [tone, amplitude] = sample_at(sample) - mean;
    squares += {square(tone), square(amplitude)};
    product += tone * amplitude;
  }
  return product / (std::sqrt(squares.x * squares.y) + kTiny);
}

}  // namespace

Body body_of(Pyramid& pyramid, const Silhouette& silhouette, const RidgeSurvey& ridges) {
  const FingerOutline& outline = silhouette.outline;
  const Tones tones(pyramid, outline.radius);
  const float middle =
      quantile_of(ridges.samples, 0.5, [&](const SkinSample& one) { return tones.at(one.place); });
  if (ridges.amplitude > kMostContrast * (middle + kBlackLevel)) return Body::print;
  const auto tip = outline.tip_rim(kTipPoints);
  auto rim = outline.side_rim(7);
  rim.insert(rim.end(), tip.begin(), tip.end());
  std::erase_if(rim, [&](const RimPoint& point) { return !tones.shows(point.place); });
  const auto darkening = [&](float out, double share) {
    const float tone =
        quantile_of(rim, share, [&](const RimPoint& point) { return tones.beside(point, out); });
    return (middle - tone) / ridges.amplitude;
  };
  const float variety = scenery(tones, rim) + grain(pyramid, tones, rim, outline.radius);
  const float rounding = rounded_step(tones, tip) / ridges.amplitude;

  const auto signs = std::to_array<vortex::Sign>({
      {darkening(-0.15F, 0.2), {-2, 3}, 5.6F},  // It darkens towards its rim,
      {darkening(0.2F, 0.1), {-2, 1}, 4.4F},    // and has a shadow, or something darker beside it.
      {rounding, {0, 4}, 6.2F},
      {bare_step(tones, rim, ridges), {0, 12}, 3.8F},
      {variety / (middle + kBlackLevel), {0, 0.01F}, 4.2F},  // Even a plain wall is shaded.
      {lit_ridges(tones, ridges.samples), {-0.8F, 0.8F}, 4.2F},
      {outline.end ? 0 : silhouette.support, {0.42F, 0.52F}, 2.0F},  // Its crisp sides run on to a hand.
      {pyramid.level(0).size() > kSensorPixels ? 1.0F : 0.0F, {0, 1}, 4.3F},
  });
  if (vortex::points_of(signs) < kLeastPoints) return Body::print;
  const bool is_like_ink = ridges.amplitude > kFaintInkContrast * (middle + kBlackLevel);
  return is_like_ink && rounding < kFaintRounding ? Body::doubtful : Body::finger;
}

}  // namespace topoprint::photo

#include "fingerprint/photo/photo.hpp"

#include "fingerprint/photo/stages.hpp"
#include "fingerprint/vortex/extraction.hpp"
#include "image/check_grid.hpp"

namespace topoprint {
namespace photo {
namespace {

/// The finest level that is searched has at most this many cells, and at least the second on each side.
constexpr std::size_t kMostCells = 140'000;
constexpr int kFewestCells = 30;
/// How many outlines are fitted at each level, and how many of those are searched for ridges.
constexpr std::size_t kFitted = 12;
constexpr std::size_t kSurveyed = 8;
constexpr float kLeastSupport = 0.25F;
/// In square ridge periods: a clear photo shows 400 to 1500. The least share of skin then means about 40.
constexpr float kFairArea = 300;
constexpr float kLeastSkin = 0.12F;

/// An outline with this support is called a finger even though no ridges show in it.
constexpr float kPlainSupport = 0.55F;
/// What a good frame has: a ridge period or else a radius, in pixels, and a share of clear ridges.
constexpr float kGoodPeriod = 4.6F;
constexpr float kGoodRadius = 100;
constexpr float kGoodClarity = 0.3F;
/// Below this grey value, ridges are lost in noise rather than in blur.
constexpr float kDimTone = 50;

struct Finger {
  Silhouette silhouette;
  RidgeSurvey ridges;

  /// 0 to 1: how like a fingertip's the ridges are.
  [[nodiscard]] float skin() const {
    return ridges.area / (ridges.area + kFairArea) * ramp(ridges.turning, 0.04F, 0.2F);
  }
  [[nodiscard]] float merit() const { return silhouette.support * (0.05F + 0.95F * skin()); }
};

bool nearly_same(const FingerOutline& a, const FingerOutline& b) {
  return length(a.tip - b.tip) < 0.2F * a.radius && std::abs(a.radius - b.radius) < 0.12F * a.radius &&
         inner(a.axis, b.axis) > 0.97F;
}

/// In pixels of the image, best first.
std::vector<Silhouette> find_silhouettes(Pyramid& pyramid) {
  int finest = 2;
  while (pyramid.level(finest).size() > kMostCells) ++finest;
  std::vector<Silhouette> fitted;
  for (int depth = finest; std::min(pyramid.level(depth).width, pyramid.level(depth).height) >= kFewestCells;
       ++depth) {
    const Edges edges = find_edges(pyramid, depth);
    auto rough = search_outlines(edges, depth == finest);
    std::ranges::stable_sort(rough, std::greater(), &Silhouette::support);
    rough.resize(std::min(rough.size(), kFitted));
    for (const Silhouette& found : rough) {
      const Silhouette fit = fit_outline(edges, found.outline);
      const FingerOutline outline = fit.outline.scaled(static_cast<float>(1 << depth));
      // A very small outline only serves to advise coming closer, so it gives way to others.
      fitted.push_back({outline, fit.support * (outline.radius < kSmallestRadius ? 0.5F : 1)});
    }
  }
  std::ranges::stable_sort(fitted, std::greater(), &Silhouette::support);
  std::vector<Silhouette> distinct;
  for (const Silhouette& fit : fitted) {
    const auto repeats = [&](const Silhouette& better) { return nearly_same(better.outline, fit.outline); };
    if (fit.support >= kLeastSupport && distinct.size() < kSurveyed &&
        std::ranges::none_of(distinct, repeats))
      distinct.push_back(fit);
  }
  return distinct;
}

/// The outline that is most like a fingertip, by its edges and by the ridges inside it.
std::optional<Finger> find_finger(Pyramid& pyramid) {
  std::optional<Finger> best;
  for (const Silhouette& silhouette : find_silhouettes(pyramid)) {
    if (best && silhouette.support <= best->merit()) break;
    const Finger finger{silhouette, survey_ridges(pyramid, silhouette.outline)};
    if (!best || finger.merit() > best->merit()) best = finger;
  }
  return best;
}

bool is_usable(Pyramid& pyramid, const Finger& finger) {
  return finger.skin() >= kLeastSkin && is_solid_finger(pyramid, finger.silhouette.outline, finger.ridges);
}

FrameAdvice advise(Pyramid& pyramid, const Finger& finger) {
  const RidgeSurvey& ridges = finger.ridges;
  const bool usable = is_usable(pyramid, finger);
  if (!usable && (finger.skin() >= kLeastSkin || finger.silhouette.support < kPlainSupport))
    return FrameAdvice::no_finger;
  if (usable ? ridges.period < kGoodPeriod : finger.silhouette.outline.radius < kGoodRadius)
    return FrameAdvice::closer;
  if (usable && ridges.clarity >= kGoodClarity) return FrameAdvice::good;
  return ridges.brightness < kDimTone ? FrameAdvice::more_light : FrameAdvice::steadier;
}

}  // namespace
}  // namespace photo

Point FlatFinger::to_photo(Point pixel) const {
  return photo::roll_up(outline, step, {static_cast<float>(print.width - 1) - pixel.x, pixel.y});
}

GrayImage mirror_image(GrayImage image) {
  for (int y = 0; y < image.height; ++y) std::reverse(image.row(y), image.row(y) + image.width);
  return image;
}

std::optional<FlatFinger> flatten_finger_photo(const GrayImage& image) {
  check_finite_grid(image);
  if (photo::is_plainly_scanned(image)) return std::nullopt;
  photo::Pyramid pyramid(image);
  const auto finger = photo::find_finger(pyramid);
  if (!finger || !is_usable(pyramid, *finger)) return std::nullopt;
  const FingerOutline& outline = finger->silhouette.outline;
  const float step = finger->ridges.period / vortex::kTypicalPeriod;
  return FlatFinger{
      outline, mirror_image(photo::even_out(photo::unroll(pyramid, outline, step), vortex::kTypicalPeriod)),
      step};
}

std::string_view message_of(FrameAdvice advice) {
  switch (advice) {
    case FrameAdvice::no_finger:
      return "Show the pad of one fingertip, with its whole tip in the picture";
    case FrameAdvice::closer:
      return "Move closer, until the finger fills a third of the picture's width";
    case FrameAdvice::more_light:
      return "Find more light";
    case FrameAdvice::steadier:
      return "Hold steadier, or move back a little until the ridges are sharp";
    case FrameAdvice::good:
      break;
  }
  return "Good: hold still";
}

FrameAssessment assess_frame(const GrayImage& frame) {
  check_finite_grid(frame);
  if (photo::is_plainly_scanned(frame)) return {};
  photo::Pyramid pyramid(frame);
  const auto finger = photo::find_finger(pyramid);
  const FrameAdvice advice = finger ? photo::advise(pyramid, *finger) : FrameAdvice::no_finger;
  if (finger && advice != FrameAdvice::no_finger)
    return {advice, finger->ridges.clarity, finger->silhouette.outline};
  const bool dark = std::ranges::max(pyramid.level(4).values) < photo::kDimTone;
  return {.advice = dark ? FrameAdvice::more_light : FrameAdvice::no_finger};
}

}  // namespace topoprint

#include "fingerprint/photo/photo.hpp"

#include "fingerprint/photo/stages.hpp"
#include "fingerprint/vortex/extraction.hpp"
#include "image/check_grid.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace photo {
namespace {

/// The finest level that is searched has at most this many cells, and at least the second on each side.
constexpr std::size_t kMostCells = 140'000;
constexpr int kFewestCells = 30;
/// How many outlines are fitted at each level.
constexpr std::size_t kFitted = 12;
/// How many are searched for ridges: once some have been found, until then, and thoroughly.
constexpr std::size_t kSurveyed = 6;
constexpr std::size_t kSurveyedInVain = 12;
constexpr std::size_t kSurveyedThoroughly = 2;
/// Rendered fingers have a support of 0.3 to 0.85. Any line across wood or cloth has about 0.2.
constexpr float kChanceSupport = 0.2F;
constexpr float kLeastSupport = 0.3F;
/// Parallel ridges are wood, cloth or text. But JPEG can leave a faint finger no others, so within an outline
/// as crisp as this they count for a share.
constexpr Ramp kTurning{0.05F, 0.25F};
constexpr float kCrispSupport = 0.56F;
constexpr float kParallelShare = 0.4F;
/// In square ridge periods. Rendered fingers show 200 to 1200 of clear ridges, and most other things under
/// 150.
constexpr float kFairArea = 300;
/// That area times the support beyond chance: a crisp outline needs fewer ridges than a doubtful one.
constexpr float kLeastEvidence = 36;

/// An outline with this support is called a finger even though no ridges show in it.
constexpr float kPlainSupport = 0.48F;
/// Keys and other small things reach this by chance, so a small outline needs more.
constexpr float kSmallSupport = 0.54F;
/// What a good frame has: a ridge period or else a radius, in pixels, and an area of clear ridges.
constexpr float kGoodPeriod = 4.6F;
constexpr float kGoodRadius = 100;
constexpr float kGoodArea = 350;
/// Below this grey value, ridges are lost in noise rather than in blur.
constexpr float kDimTone = 50;

/// Of the vortices that the picture has as a scan. A rendered finger's outline leaves out less in 99 photos
/// of 100, and a leftover print's nearly always more.
constexpr float kMostOutside = 0.33F;

/// What an outline would merit with ample ridges inside.
float best_merit(const Silhouette& silhouette) { return square(silhouette.support); }

struct Finger {
  Silhouette silhouette;
  RidgeSurvey ridges;

  [[nodiscard]] float ridge_area() const {
    return ridges.area *
           std::max(kTurning(ridges.turning), silhouette.support < kCrispSupport ? 0 : kParallelShare);
  }
  [[nodiscard]] bool has_ridges() const {
    return (silhouette.support - kChanceSupport) * ridge_area() >= kLeastEvidence;
  }
  [[nodiscard]] bool is_small() const { return silhouette.outline.radius < kGoodRadius; }
  [[nodiscard]] bool is_blurred() const {
    return !has_ridges() && silhouette.support >= (is_small() ? kSmallSupport : kPlainSupport);
  }
  /// Any outline with ridges beats any without.
  [[nodiscard]] float merit() const {
    return best_merit(silhouette) * (has_ridges() ? ridge_area() / (ridge_area() + kFairArea) : 0.01F);
  }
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
      fitted.push_back({fit.outline.scaled(static_cast<float>(1 << depth)), fit.support});
    }
  }
  std::ranges::stable_sort(fitted, std::greater(), &Silhouette::support);
  std::vector<Silhouette> distinct;
  for (const Silhouette& fit : fitted) {
    const auto repeats = [&](const Silhouette& better) { return nearly_same(better.outline, fit.outline); };
    if (fit.support >= kLeastSupport && std::ranges::none_of(distinct, repeats)) distinct.push_back(fit);
  }
  return distinct;
}

/// The outline that is most like a fingertip, by its edges and by the ridges inside it.
std::optional<Finger> find_finger(Pyramid& pyramid) {
  std::optional<Finger> best;
  std::size_t surveyed = 0;
  for (const Silhouette& silhouette : find_silhouettes(pyramid)) {
    if (surveyed >= (best && best->has_ridges() ? kSurveyed : kSurveyedInVain)) break;
    if (best && best_merit(silhouette) <= best->merit()) break;
    // A very small outline only serves to advise coming closer.
    const bool large = silhouette.outline.radius >= kSmallestRadius;
    surveyed += large ? 1 : 0;
    const Finger finger{
        silhouette,
        large ? survey_ridges(pyramid, silhouette.outline, surveyed <= kSurveyedThoroughly) : RidgeSurvey{}};
    if (!best || finger.merit() > best->merit()) best = finger;
  }
  return best;
}

/// A print left on a platen looks like a finger if a bolder one beside it passes for its shadow.
float share_of_print_outside(const GrayImage& image, const FingerOutline& outline) try {
  const auto vortices = extract_vortex_print(image).vortices;
  const auto outside = std::ranges::count_if(vortices, [&](const Vortex& vortex) {
    const Point offset = Point{vortex.x, vortex.y} - outline.tip;
    const float depth = inner(offset, outline.axis);
    return length(offset - depth * outline.axis) >= outline.half_width(depth);
  });
  return static_cast<float>(outside) / (static_cast<float>(vortices.size()) + kTiny);
} catch (const Error&) {
  return 0;
}

/// Whether the outline holds a finger's ridges, and not those of a scanned print.
bool is_photographed(Pyramid& pyramid, Ground ground, const Finger& finger) {
  if (!finger.has_ridges()) return false;
  const Body body = body_of(pyramid, finger.silhouette, finger.ridges);
  if (body == Body::print) return false;
  // Two doubts make it a scan. With one, the outline must hold the print.
  const int doubts = (body == Body::doubtful ? 1 : 0) + (ground == Ground::platen ? 1 : 0);
  return doubts == 0 ||
         (doubts == 1 && share_of_print_outside(pyramid.level(0), finger.silhouette.outline) <= kMostOutside);
}

FrameAdvice advise(const Finger& finger, bool usable) {
  const RidgeSurvey& ridges = finger.ridges;
  if (!usable && !finger.is_blurred()) return FrameAdvice::no_finger;
  if (usable ? ridges.period < kGoodPeriod : finger.is_small()) return FrameAdvice::closer;
  if (usable && ridges.area >= kGoodArea) return FrameAdvice::good;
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

FingerPhoto examine_photo(const GrayImage& image) {
  check_finite_grid(image);
  const photo::Ground ground = photo::ground_of(image);
  if (ground == photo::Ground::scan) return {};
  vortex::Pyramid pyramid(image);
  const auto finger = photo::find_finger(pyramid);
  if (!finger) return {};
  if (!is_photographed(pyramid, ground, *finger)) {
    if (!finger->is_blurred()) return {};
    const bool surveyed = !finger->ridges.samples.empty();
    return {.blurred = true, .before_scene = surveyed && ground == photo::Ground::scene};
  }
  const FingerOutline& outline = finger->silhouette.outline;
  const float step = finger->ridges.period / vortex::kTypicalPeriod;
  const photo::Skin skin = photo::unroll(pyramid, outline, step);
  return {.flat = FlatFinger{outline, mirror_image(photo::even_out(skin, vortex::kTypicalPeriod)), step}};
}

std::optional<FlatFinger> flatten_finger_photo(const GrayImage& image) { return examine_photo(image).flat; }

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
  const photo::Ground ground = photo::ground_of(frame);
  if (ground == photo::Ground::scan) return {};
  vortex::Pyramid pyramid(frame);
  const auto finger = photo::find_finger(pyramid);
  const FrameAdvice advice =
      finger ? advise(*finger, is_photographed(pyramid, ground, *finger)) : FrameAdvice::no_finger;
  if (finger && advice != FrameAdvice::no_finger)
    return {advice, finger->ridges.clarity, finger->silhouette.outline};
  const bool dark = std::ranges::max(pyramid.level(4).values) < photo::kDimTone;
  return {.advice = dark ? FrameAdvice::more_light : FrameAdvice::no_finger};
}

}  // namespace topoprint

// Looks at each promising site of an image, judges its regions, and keeps those that are fingers.
#include "fingerprint/vortex/fingers.hpp"

#include "fingerprint/vortex/survey.hpp"

namespace topoprint::vortex {
namespace {

/// Bounds on the work, with room for a ten-print card and its text.
constexpr int kMostSites = 16;
constexpr std::size_t kMostWorkingPixels = std::size_t{12} * kLargestWindow * kLargestWindow;
constexpr std::size_t kMostFingers = 14;
/// Once a finger is found, sites with less than this share of its site's weight are not looked at.
constexpr float kWeakSite = 0.15F;
/// In square periods. A printed pattern this large is a background.
constexpr float kBackgroundArea = 400;

/// A region is looked at again, at its own scale, if its period is off by more than this share.
constexpr float kScaleTolerance = 0.12F;
/// The room that a second look leaves around a region, in working pixels: a little, or enough to find the
/// rest of a finger and to know a background again.
constexpr float kSmallRoom = 40;
constexpr float kLargeRoom = 150;
/// A closer window flatters a region's dominance, which is therefore believed to grow by this factor at most.
constexpr float kDominanceGrowth = 2;
/// An outline that reaches this many working pixels beyond its window has lost ridges there.
constexpr float kOverhang = 8;

/// Beside the main finger, another has at least these shares of its boldness and of its skin. The fingers of
/// NIST's two slaps have 0.76 and 0.42 or more, and the leftover prints tried have a boldness of 0.15 to 0.5.
constexpr float kLeastBoldnessShare = 0.6F;
constexpr float kLeastAreaShare = 0.35F;
/// One that is this much bolder is never a scrap: it may be the real finger, seen at the wrong scale.
constexpr float kBolder = 1.1F;
/// And one that is this much bolder is no part of a finger whose outline it lies in.
constexpr float kMuchBolder = 1.6F;
/// A lone companion is more often a leftover print than one of three or four is, so it must be bolder.
constexpr float kLoneBoldnessShare = 0.75F;
/// In periods. One whose centre is nearer to the edge of the image is a sliver of the next box on a card.
constexpr float kLeastInset = 10;
/// The periods of the fingers of one hand differ by less.
constexpr float kMostOctavesApart = 0.6F;

Box bounds_in_image(const Outline& outline, GridPlacement placement) {
  const Box box = outline.bounds();
  return {placement.to_image(box.low), placement.to_image(box.high)};
}

bool lies_inside(const GrayImage& image, Point place, float period) {
  return Box{{}, point_at(image.width, image.height)}.widened(-kLeastInset * period).contains(place);
}

/// Ranks fingers. Boldness counts most, since a leftover print may well be the larger.
float prominence_of(const Region& region) { return region.boldness * std::sqrt(std::sqrt(region.skin_area)); }

/// A region is taken at its full contrast, since at the wrong scale a finger is as irregular as a stamp.
bool is_much_fainter(const Region& region, const Region& finger) {
  return region.contrast < kLeastBoldnessShare * finger.boldness;
}

/// Whether a region is a leftover print or a scrap beside a finger.
bool is_outshone(const Region& region, const Region& finger) {
  return is_much_fainter(region, finger) || (region.contrast < kBolder * finger.contrast &&
                                             region.skin_area < kLeastAreaShare * finger.skin_area);
}

View view_of(const RidgeWindow& window) {
  View view{window.placement, estimate_ridge_field(window.image)};
  Regularity regularity = measure_regularity(view.field);
  Mask printed = find_printed_patterns(view.field, regularity);
  const float pattern_area = area_of(printed);
  view.has_pattern = pattern_area > 0;
  if (pattern_area > kBackgroundArea) {
    printed = find_bare(window.image, view.field, printed);
    view.field = estimate_ridge_field(remove_pattern(window.image, printed));
    regularity = measure_regularity(view.field);
  }
  view.regions = find_regions(view.field, std::move(regularity), printed);
  return view;
}

Finger describe(const std::shared_ptr<const View>& view, const Region& region) {
  Finger finger{view, region, find_foreground(view->field, region)};
  finger.print = pack_print(view->field, finger.foreground, view->placement);
  return finger;
}

class Search {
 public:
  explicit Search(const GrayImage& image) : image_(image), survey_(image) {}

  std::vector<Finger> run() {
    float weakest = 0;
    for (int count = 0; count < kMostSites && pixels_ < kMostWorkingPixels; ++count) {
      const auto site = survey_.take_site();
      if (!site || site->weight < weakest) break;
      const auto view = look_at(*site);
      for (const Region& region : view->regions) consider(view, region);
      if (!fingers_.empty()) weakest = std::max(weakest, kWeakSite * site->weight);
    }
    if (fingers_.empty()) refuse(flaw_, image_);
    return std::move(fingers_);
  }

 private:
  std::shared_ptr<const View> look_at(const Site& site) {
    const RidgeWindow window = survey_.cut_window(site);
    pixels_ += window.image.size();
    auto view = std::make_shared<const View>(view_of(window));
    flaw_ = std::max(flaw_, view->has_pattern ? Flaw::too_regular : Flaw::no_skin);
    return view;
  }

  [[nodiscard]] bool is_in_a_finger(const View& view, const Region& region) const {
    const Point place = view.placement.to_image(region.centre);
    return std::ranges::any_of(fingers_, [&](const Finger& finger) {
      return region.contrast < kMuchBolder * finger.region.contrast &&
             finger.region.outline.contains(finger.view->placement.to_grid(place));
    });
  }

  /// Whether the window ends within a region, though the image goes on.
  [[nodiscard]] bool is_cut_off(const View& view, const Region& region) const {
    const Box ridges = region.outline.bounds().widened(-kOverhang);
    const Box image =
        Box{view.placement.to_grid({}), view.placement.to_grid(point_at(image_.width, image_.height))}
            .widened(-kOverhang);
    const Point end = point_at(view.field.phase.width - kBlockStep, view.field.phase.height - kBlockStep);
    return std::max(ridges.low.x, image.low.x) < 0 || std::max(ridges.low.y, image.low.y) < 0 ||
           std::min(ridges.high.x, image.high.x) > end.x || std::min(ridges.high.y, image.high.y) > end.y;
  }

  /// Whether the region was another piece of one, which now has it.
  bool join_to_a_finger(const std::shared_ptr<const View>& view, const Region& region) {
    for (Finger& finger : fingers_) {
      const auto whole =
          finger.view == view ? join_regions(view->field, finger.region, region) : std::nullopt;
      if (!whole) continue;
      finger = describe(view, *whole);
      survey_.dismiss(bounds_in_image(whole->outline, view->placement));
      return true;
    }
    return false;
  }

  /// Judges a region, from a second window if the first does not suit it.
  void consider(const std::shared_ptr<const View>& view, const Region& region) {
    const Point centre = view->placement.to_image(region.centre);
    if (is_in_a_finger(*view, region)) return;
    const bool cut_off = is_cut_off(*view, region);
    // What is left of a pattern after filtering is strongest at the edge of the image.
    if (view->has_pattern && !cut_off && !lies_inside(image_, centre, kWorkingPeriod * view->placement.step))
      return;
    if (join_to_a_finger(view, region)) return;
    // More of a region that is cut off may lie beyond the window, and its votes there still stand.
    const auto loses_to = cut_off ? is_much_fainter : is_outshone;
    if (std::ranges::any_of(fingers_,
                            [&](const Finger& finger) { return loses_to(region, finger.region); })) {
      if (!cut_off) survey_.dismiss(bounds_in_image(region.outline, view->placement));
      return;
    }
    const float zoom = kWorkingFrequency / region.frequency;
    if ((cut_off || std::abs(zoom - 1) > kScaleTolerance) && pixels_ < kMostWorkingPixels) {
      const Outline room = region.outline.widened(cut_off || view->has_pattern ? kLargeRoom : kSmallRoom);
      const auto closer = look_at(
          {bounds_in_image(room, view->placement), std::clamp(zoom, 0.5F, 2.0F) * view->placement.step});
      for (Region again : closer->regions) {
        if (!again.outline.contains(closer->placement.to_grid(centre))) continue;
        again.dominance = std::min(again.dominance, kDominanceGrowth * region.dominance);
        judge(closer, again);
        return;
      }
      if (closer->has_pattern && !view->has_pattern) return;  // The first window was too small to show that.
    }
    judge(view, region);
  }

  void judge(const std::shared_ptr<const View>& view, const Region& region) {
    if (is_in_a_finger(*view, region)) return;
    Finger finger = describe(view, region);
    if (const auto flaw = flaw_of(region, finger.print, image_)) {
      flaw_ = std::max(flaw_, *flaw);
      return;
    }
    survey_.dismiss(bounds_in_image(region.outline, view->placement));
    fingers_.push_back(std::move(finger));
  }

  const GrayImage& image_;
  Survey survey_;
  std::vector<Finger> fingers_;
  Flaw flaw_ = Flaw::no_ridges;
  std::size_t pixels_ = 0;
};

}  // namespace

std::vector<Finger> search_for_fingers(const GrayImage& image) {
  auto fingers = Search(image).run();
  const auto prominence = [](const Finger& finger) { return prominence_of(finger.region); };
  std::iter_swap(fingers.begin(), std::ranges::max_element(fingers, {}, prominence));
  const Finger& main = fingers.front();
  const auto is_background = [&](const Finger& finger) {
    return is_outshone(finger.region, main.region) ||
           finger.region.boldness < kLeastBoldnessShare * main.region.boldness ||
           !lies_inside(image, finger.view->placement.to_image(finger.region.centre), finger.print.period) ||
           std::abs(portable::log2(finger.print.period / main.print.period)) > kMostOctavesApart;
  };
  fingers.erase(std::remove_if(fingers.begin() + 1, fingers.end(), is_background), fingers.end());
  if (fingers.size() == 2 && fingers[1].region.boldness < kLoneBoldnessShare * main.region.boldness)
    fingers.pop_back();
  fingers.resize(std::min(fingers.size(), kMostFingers));
  return fingers;
}

}  // namespace topoprint::vortex

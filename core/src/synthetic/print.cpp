#include "topoprint/synthetic/print.hpp"

#include <cmath>

#include "image/check_grid.hpp"
#include "synthetic/print_stages.hpp"

namespace topoprint {
namespace {

void check(const SyntheticPrintOptions& options) {
  check_image_size(options.width, options.height);
  require(options.finger >= 0 && options.impression >= 0, "the finger and the impression must be 0 or more");
  require(options.dpi >= 250 && options.dpi <= 2000, "the dpi of a synthetic print must be from 250 to 2000");
  const float quality = options.quality.value_or(1);
  require(quality >= 0 && quality <= 1, "the quality must be from 0 to 1");
  print_stages::check_pose(options.pose.value_or(PrintPose{}));
}

/// Loops are commonest, as in people. Arches are made less rare, so that a small set has one.
PrintPattern draw_pattern(Random& random) {
  const double share = random.uniform();
  if (share < 0.15) return PrintPattern::arch;
  return share < 0.65 ? PrintPattern::loop : PrintPattern::whorl;
}

}  // namespace

void print_stages::check_pose(const PrintPose& pose) {
  require(std::abs(pose.x) <= 1e5F && std::abs(pose.y) <= 1e5F && std::abs(pose.degrees) <= 360,
          "the pose must be within 100000 pixels and 360 degrees either way");
}

Grid<std::uint8_t> synthesize_print(const SyntheticPrintOptions& options) {
  using namespace print_stages;
  check(options);
  Random finger(options.seed, options.finger);
  Random impression(finger.next(), options.impression);
  const RidgePlan plan = plan_ridges(options.pattern.value_or(draw_pattern(finger)), finger);
  const Grid<float> ridges = grow_ridges(plan, finger);
  const Grid<float> skin = sculpt_skin(ridges, finger);
  return press_skin(skin, options, impression);
}

}  // namespace topoprint

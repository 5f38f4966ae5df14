#pragma once

#include <span>
#include <vector>

#include "study/measured_set.hpp"

namespace topoprint {

/// A patch of each image of a set, as a small sensor would give, measured against some of its whole images.
/// Strangers agree more easily over a small area, so a method must be fitted and calibrated on such pairs
/// too.
struct PatchPairs {
  std::vector<Specimen> patches;  ///< One for each example of the set; empty where none could be used.
  /// `a` is a patch and `b` a whole image, both numbered as the examples of the set.
  std::vector<Pair> pairs;
  std::vector<float> measured;  ///< What the pairs point into.
};

/// Empty if none of the plan's methods learns from patches. `specimens` are in the order of the files.
PatchPairs measure_patches(const BenchmarkPlan& plan, const ImageSource& images, const MeasuredSet& set,
                           std::span<const Specimen> specimens, const ModelData& model,
                           const Execution& execution);

}  // namespace topoprint

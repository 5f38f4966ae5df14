#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/benchmark.hpp"

namespace topoprint {

/// Each set is one sensor's: pairs are formed within a set, never across two.
/// Fits and calibrates the methods on all the sets, and adds them to the model. With several sets, it also
/// scores each one with weights and calibration fitted on the others. Those models are left in
/// `without_each`, if it is given. Returns the images that failed.
std::vector<Failure> train(ModelData& model, std::span<const Dataset> sets, const MethodList& methods,
                           const ExtractOptions& extraction, const Execution& execution = {},
                           std::vector<ModelData>* without_each = nullptr);

}  // namespace topoprint

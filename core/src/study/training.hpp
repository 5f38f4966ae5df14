#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/benchmark.hpp"
#include "text/table.hpp"

namespace topoprint {

/// Those that are named; or else all of them for fingers, and the default for eyes.
MethodList methods_to_train(std::span<const std::string> names, std::span<const Dataset> sets);

/// Each set is one sensor's: pairs are formed within a set, never across two.
/// Fits and calibrates the methods on all the sets, and adds them to the model. With several sets, it also
/// scores each one with weights and calibration fitted on the others. Those models are left in
/// `without_each`, if it is given. Returns the images that failed.
std::vector<Failure> train(ModelData& model, std::span<const Dataset> sets, const MethodList& methods,
                           const ExtractOptions& extraction, const Execution& execution = {},
                           std::vector<ModelData>* without_each = nullptr);

/// One for each method: its results on each training set when that set was held out.
std::vector<Table> held_out_tables(const ModelData& model);

}  // namespace topoprint

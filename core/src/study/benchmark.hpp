#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "base/statistics.hpp"
#include "fingerprint/paper/features.hpp"
#include "study/figures.hpp"
#include "study/protocol.hpp"

/// A benchmark is three steps: `sample_from` for each image, `score_block` for each block, and
/// `summarise`. Threads drive them in `run_benchmark`, and workers in the browser.
namespace topoprint {

/// The false match rates that thresholds are set for, by the suffix of their "threshold_", "tar_" and "far_"
/// figures.
inline constexpr std::array<Named<double>, 5> kOperatingPoints{
    {{"1e4", 1e-4}, {"1e3", 1e-3}, {"2e3", 2e-3}, {"5e3", 5e-3}, {"1e2", 1e-2}}};

struct Failure {
  std::string file;
  std::string cause;
  std::vector<std::string_view> methods;  ///< Those that lack its features; empty if all do.
};

struct BenchmarkResult {
  std::vector<LabelledFile> files;
  std::size_t identities = 0;
  Protocol protocol = Protocol::folds;
  bool given_pairs = false;  ///< A list chose the pairs, not the protocol.
  EerRule eer_rule = EerRule::closest;
  Complex complex = Complex::triangulated;
  std::vector<MethodResult> methods;
  std::vector<Failure> failures;
  std::vector<std::vector<std::size_t>> duplicates;   ///< Groups of files with the same pixels.
  std::vector<std::uint32_t> in_training_set;         ///< Files that a model in use was fitted on.
  std::vector<ResolutionControl> resolution_control;  ///< Empty unless `run_resolution_control` fills it.
};

/// Whether the model has weights and a calibration for the method, on features extracted as the plan does.
bool model_covers(const BenchmarkPlan& plan, const Method& method, const ModelData& model);

/// Throws `bad_model` if the plan relies on weights that the model lacks.
void check_model_suits(const BenchmarkPlan& plan, const ModelData& model);

/// `extract_sample`, which also records a failure to read the image.
Sample sample_from(const std::function<Input()>& read, const MethodList& methods, const ModelData& model,
                   const ExtractOptions& options);

std::vector<Sample> extract_all(const BenchmarkPlan& plan, const ImageSource& images, const ModelData& model,
                                const Execution& execution);

/// Makes the samples ready for the plan's methods.
std::vector<Specimen> prepare_all(const BenchmarkPlan& plan, std::span<const Sample> samples,
                                  const ModelData& model, const Execution& execution = {});

/// The untrained measurements of a block's pairs. Only the specimens of `plan.files_in(block)` are read.
std::vector<float> score_block(const BenchmarkPlan& plan, std::size_t block,
                               std::span<const Specimen> specimens);

std::vector<std::vector<float>> score_all_blocks(const BenchmarkPlan& plan,
                                                 std::span<const Specimen> specimens,
                                                 const Execution& execution);

BenchmarkResult summarise(const BenchmarkPlan& plan, std::span<const Sample> samples,
                          std::span<const std::vector<float>> blocks, const ModelData& model,
                          const Execution& execution = {});

BenchmarkResult run_benchmark(const BenchmarkPlan& plan, const ImageSource& images, const ModelData& model,
                              const Execution& execution = {});

/// The fingerprint paper's check of its half-size grid, on ten prints chosen by their content.
std::vector<ResolutionControl> run_resolution_control(const BenchmarkPlan& plan, const ImageSource& images,
                                                      const ModelData& model,
                                                      const Execution& execution = {});

}  // namespace topoprint

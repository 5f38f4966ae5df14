#include "study/benchmark.hpp"

#include <algorithm>
#include <mutex>

#include "base/random.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/resolution.hpp"
#include "matching/judge.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kControlPrints = 10;

}  // namespace

bool model_covers(const BenchmarkPlan& plan, const Method& method, const ModelData& model) {
  if (!model.methods.contains(method.name)) return false;
  check_revisions(method, model);
  const ModelData planned{.complex = plan.options().extraction.complex.value_or(model.complex)};
  return method.ignores_settings || std::ranges::all_of(method.needs, [&](const Extractor* extractor) {
           return extractor->settings == nullptr ||
                  extractor->settings(planned) == extractor->settings(model);
         });
}

void check_model_suits(const BenchmarkPlan& plan, const ModelData& model) {
  if (plan.options().protocol == Protocol::folds) return;
  for (const Method* method : plan.scorer().methods()) {
    if (method->fit == nullptr || model_covers(plan, *method, model)) continue;
    throw Error(ErrorCode::bad_model, "the model has no weights for " + std::string(method->name) +
                                          (model.methods.contains(method->name) ? " on this complex" : "") +
                                          "; use the folds protocol");
  }
}

Sample sample_from(const std::function<Input()>& read, const MethodList& methods, const ModelData& model,
                   const ExtractOptions& options) {
  Sample sample;
  if (const auto error = failure_of([&] { sample = extract_sample(read(), methods, model, options); }))
    sample.failures.push_back({.cause = error->what()});
  return sample;
}

std::vector<Sample> extract_all(const BenchmarkPlan& plan, const ImageSource& images, const ModelData& model,
                                const Execution& execution) {
  std::vector<Sample> samples(plan.files().size());
  parallel_for(samples.size(), execution, "Extracting", [&](std::size_t file) {
    samples[file] =
        sample_from([&] { return images(file); }, plan.options().methods, model, plan.options().extraction);
  });
  return samples;
}

std::vector<Specimen> prepare_all(const BenchmarkPlan& plan, std::span<const Sample> samples,
                                  const ModelData& model, const Execution& execution) {
  const ExtractorList needs = needs_of(plan.options().methods);
  std::vector<Specimen> specimens(samples.size());
  parallel_for(samples.size(), execution, "Preparing", [&](std::size_t file) {
    if (samples[file].found) specimens[file] = prepare(*samples[file].found, needs, model);
    specimens[file].checksum = samples[file].checksum;
  });
  return specimens;
}

std::vector<float> score_block(const BenchmarkPlan& plan, std::size_t block,
                               std::span<const Specimen> specimens) {
  require(specimens.size() == plan.files().size(), "there must be one specimen for each file");
  return plan.scorer().measure_each(specimens, plan.pairs_in(block));
}

std::vector<std::vector<float>> score_all_blocks(const BenchmarkPlan& plan,
                                                 std::span<const Specimen> specimens,
                                                 const Execution& execution) {
  std::vector<std::vector<float>> blocks(plan.block_count());
  parallel_for(blocks.size(), execution, "Comparing",
               [&](std::size_t block) { blocks[block] = score_block(plan, block, specimens); });
  return blocks;
}

BenchmarkResult run_benchmark(const BenchmarkPlan& plan, const ImageSource& images, const ModelData& model,
                              const Execution& execution) {
  check_model_suits(plan, model);
  const auto samples = extract_all(plan, images, model, execution);
  const auto blocks = score_all_blocks(plan, prepare_all(plan, samples, model, execution), execution);
  return summarise(plan, samples, blocks, model, execution);
}

std::vector<ResolutionControl> run_resolution_control(const BenchmarkPlan& plan, const ImageSource& images,
                                                      const ModelData& model, const Execution& execution) {
  const ExtractOptions& options = plan.options().extraction;
  std::map<std::uint64_t, Mask> lowest_checksums;
  std::mutex mutex;
  // The benchmark itself lists the images that fail.
  load_each(plan.files().size(), images, execution, [&](std::size_t, const Input& input) {
    const GrayImage& image = pixels_of(input);
    const std::uint64_t checksum = hash_values(image.values);
    std::unique_lock lock(mutex);
    if (lowest_checksums.size() == kControlPrints && checksum > lowest_checksums.rbegin()->first) return;
    lock.unlock();
    Mask ridges = paper_ridge_map(image, options.dpi.value_or(kUsualDpi));
    lock.lock();
    lowest_checksums.emplace(checksum, std::move(ridges));
    if (lowest_checksums.size() > kControlPrints) lowest_checksums.erase(std::prev(lowest_checksums.end()));
  });
  std::vector<ResolutionControl> controls;
  controls.reserve(lowest_checksums.size());
  for (const auto& entry : lowest_checksums)
    controls.push_back(resolution_control(entry.second, options.complex.value_or(model.complex)));
  return controls;
}

}  // namespace topoprint

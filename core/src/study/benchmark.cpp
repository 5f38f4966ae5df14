#include "study/benchmark.hpp"

#include <algorithm>
#include <mutex>

#include "base/random.hpp"
#include "fingerprint/paper/enhancement.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kControlPrints = 10;

}  // namespace

void check_model_suits(const BenchmarkPlan& plan, const Model& model) {
  const BenchmarkOptions& options = plan.options();
  if (options.protocol == Protocol::folds) return;
  const bool other_complex = options.extraction.complex.value_or(model.complex) != model.complex;
  for (const Method* method : plan.scorer().methods()) {
    if (method->fit == nullptr) continue;
    if (method->group == MethodGroup::control ||
        (other_complex && (method->needs & feature::kFromDiagrams) != 0)) {
      throw Error(ErrorCode::bad_model, "the model has no weights for " + std::string(method->name) +
                                            (other_complex ? " on this complex" : "") +
                                            "; use the folds protocol");
    }
    std::ignore = model.fitted(method->name);
  }
}

std::vector<Features> extract_all(const BenchmarkPlan& plan, const ImageSource& images, const Model& model,
                                  const Execution& execution) {
  std::vector<Features> features(plan.files().size());
  parallel_for(features.size(), execution, "Extracting", [&](std::size_t file) {
    GrayImage image;
    try {
      image = images(file);
    } catch (const Error& error) {
      features[file].failure = error.what();
      return;
    }
    features[file] =
        extract_leniently(image, needs_of(plan.options().methods), model, plan.options().extraction);
  });
  return features;
}

std::vector<float> score_block(const BenchmarkPlan& plan, std::size_t block,
                               std::span<const Features> features) {
  require(features.size() == plan.files().size(), "there must be one entry of features for each file");
  const auto pairs = plan.pairs_in(block);
  const std::size_t width = plan.scorer().width();
  std::vector<float> measured(pairs.size() * width);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    plan.scorer().measure(features[pairs[i].first], features[pairs[i].second], measured.data() + i * width);
  }
  return measured;
}

std::vector<std::vector<float>> score_all_blocks(const BenchmarkPlan& plan,
                                                 std::span<const Features> features,
                                                 const Execution& execution) {
  std::vector<std::vector<float>> blocks(plan.block_count());
  parallel_for(blocks.size(), execution, "Comparing",
               [&](std::size_t block) { blocks[block] = score_block(plan, block, features); });
  return blocks;
}

BenchmarkResult run_benchmark(const BenchmarkPlan& plan, const ImageSource& images, const Model& model,
                              const Execution& execution) {
  check_model_suits(plan, model);
  const auto features = extract_all(plan, images, model, execution);
  return summarise(plan, features, score_all_blocks(plan, features, execution), model, execution);
}

std::vector<ResolutionControl> run_resolution_control(const BenchmarkPlan& plan, const ImageSource& images,
                                                      const Model& model, const Execution& execution) {
  const ExtractOptions& options = plan.options().extraction;
  std::map<std::uint64_t, Mask> lowest_checksums;
  std::mutex mutex;
  parallel_for(plan.files().size(), execution, "Choosing prints", [&](std::size_t file) {
    try {
      Mask ridges = paper_ridge_map(images(file), options.dpi.value_or(kUsualDpi));
      const std::scoped_lock lock(mutex);
      lowest_checksums.emplace(hash_values(ridges.values), std::move(ridges));
      if (lowest_checksums.size() > kControlPrints) lowest_checksums.erase(std::prev(lowest_checksums.end()));
    } catch (const Error&) {
      return;  // The benchmark itself lists the images that fail.
    }
  });
  std::vector<ResolutionControl> controls;
  controls.reserve(lowest_checksums.size());
  for (const auto& entry : lowest_checksums)
    controls.push_back(resolution_control(entry.second, options.complex.value_or(model.complex)));
  return controls;
}

}  // namespace topoprint

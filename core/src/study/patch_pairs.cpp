#include "study/patch_pairs.hpp"

#include "base/random.hpp"

namespace topoprint {
namespace {

/// Each patch meets at most this many images of its own identity, and of others. A set of 80 images then
/// gives about as many pairs as its whole prints do, and a large one adds little to the time that training
/// takes.
constexpr std::size_t kMostGenuines = 8;
constexpr std::size_t kMostImpostors = 48;

Specimen patch_of(const Input& input, const MethodList& methods, const ModelData& model,
                  ExtractOptions options, Random random) {
  const auto* image = std::get_if<GrayImage>(&input);
  const auto patch = image != nullptr ? methods.front()->cut_patch(*image, random) : std::nullopt;
  if (!patch) return {};
  options.rotation_seed.reset();  // Turning a patch would set it on a canvas, which no small sensor does.
  const Sample sample = extract_sample(*patch, methods, model, options);
  return sample.found ? prepare(*sample.found, needs_of(methods), model) : Specimen();
}

void add_partners(const MeasuredSet& set, std::uint32_t patch, Random random, std::vector<Pair>& pairs) {
  std::size_t genuines = 0;
  std::size_t impostors = 0;
  for (const std::size_t other : random.sample(set.examples.size(), set.examples.size())) {
    if (other == patch || set.examples[other].features == nullptr) continue;
    const bool genuine = set.examples[other].identity == set.examples[patch].identity;
    if (genuine ? ++genuines <= kMostGenuines : ++impostors <= kMostImpostors)
      pairs.push_back({patch, static_cast<std::uint32_t>(other)});
  }
}

}  // namespace

PatchPairs measure_patches(const BenchmarkPlan& plan, const ImageSource& images, const MeasuredSet& set,
                           std::span<const Specimen> specimens, const ModelData& model,
                           const Execution& execution) {
  const Scorer& scorer = plan.scorer();
  MethodList methods = scorer.methods();
  std::erase_if(methods, [](const Method* method) { return method->cut_patch == nullptr; });
  if (methods.empty()) return {};

  const auto whole = [&](std::size_t example) -> const Specimen& { return specimens[set.file_of[example]]; };
  PatchPairs result{.patches = std::vector<Specimen>(set.examples.size())};
  parallel_for(set.examples.size(), execution, "Cutting patches", [&](std::size_t i) {
    if (set.examples[i].features == nullptr) return;
    result.patches[i] =
        patch_of(images(set.file_of[i]), methods, model, plan.options().extraction, {whole(i).checksum, 0});
  });
  for (std::uint32_t i = 0; i < result.patches.size(); ++i) {
    if (!result.patches[i].captures.empty()) add_partners(set, i, {whole(i).checksum, 1}, result.pairs);
  }
  result.measured.resize(result.pairs.size() * scorer.width());
  parallel_for(result.pairs.size(), execution, "Comparing patches", [&](std::size_t i) {
    Pair& pair = result.pairs[i];
    float* measured = result.measured.data() + i * scorer.width();
    scorer.measure(result.patches[pair.a], whole(pair.b), measured);
    pair.measured = measured;
  });
  return result;
}

}  // namespace topoprint

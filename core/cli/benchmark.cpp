#include <climits>
#include <set>

#include "dataset.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "study/pairs_csv.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : EvaluationArguments {
  std::string folder;
  IdentityArguments names;
  std::string pairs;
  std::string folds;
  std::string model;
  std::string output;
  std::optional<Protocol> protocol;
  int seed = static_cast<int>(BenchmarkOptions().seed);
  bool compare_paper = false;
  bool resolution_control = false;
  bool json = false;
};

Folds folds_of_the_paper(const Dataset& dataset) {
  Folds folds = paper_folds();
  std::set<std::string> found;
  for (const LabelledFile& file : dataset.files) found.insert(fold_key(file.identity));
  if (std::ranges::equal(found, folds, {}, {}, &Folds::value_type::first)) return folds;
  throw Error(ErrorCode::unusable_dataset,
              "--compare-paper needs FVC2000 DB1_A, whose files are 1_1.tif to 100_8.tif");
}

/// The folder's images, and the pairs of them to score if a list gives those.
std::pair<DataFolder, std::vector<FilePair>> open_images(const Arguments& arguments) {
  if (arguments.pairs.empty()) return {open_dataset(arguments.folder, arguments.names), {}};
  const auto listed = naming(arguments.pairs, [&] { return parse_pairs(read_text(arguments.pairs)); });
  const IdentityOptions options = arguments.names.identity_options();
  store::Listing listing = list_folder(arguments.folder, limits::kFolderImages);
  PairedFiles paired = naming(arguments.folder, [&] { return read_pairs(listing.images, listed, options); });
  paired.reading.ignored = std::move(listing.ignored);
  return {DataFolder(arguments.folder, std::move(paired.reading)), std::move(paired.pairs)};
}

/// With no choice of methods, the comparison takes in the paper's ablations and controls.
bool compares_everything(const Arguments& arguments) {
  return arguments.compare_paper && arguments.methods.empty();
}

BenchmarkPlan plan_for(const Arguments& arguments, const Dataset& dataset,
                       const std::vector<FilePair>& pairs) {
  const Protocol protocol =
      arguments.protocol.value_or(pairs.empty() ? Protocol::folds : Protocol::all_pairs);
  require(
      !arguments.compare_paper || (arguments.folds.empty() && protocol == Protocol::folds),
      "--compare-paper uses the authors' folds, so it takes no --folds, no --pairs and no other --protocol");
  EvaluationArguments chosen{.methods = arguments.methods};
  if (compares_everything(arguments)) {
    chosen.methods = published_methods();
    chosen.methods.emplace_back(default_method(finger_modality()).name);
  }
  BenchmarkOptions options{.methods = chosen.methods_for(dataset, protocol == Protocol::folds),
                           .protocol = protocol,
                           .pairs = pairs,
                           .extraction = arguments.extraction(),
                           .seed = static_cast<std::uint64_t>(arguments.seed)};
  if (!arguments.folds.empty())
    options.folds = naming(arguments.folds, [&] { return parse_folds(read_text(arguments.folds)); });
  return naming(arguments.folder, [&] {
    if (arguments.compare_paper) options.folds = folds_of_the_paper(dataset);
    return BenchmarkPlan(dataset.files, options);
  });
}

int run(const Arguments& arguments) {
  const auto opened = open_images(arguments);
  const DataFolder& dataset = opened.first;
  const BenchmarkPlan plan = plan_for(arguments, dataset, opened.second);
  const Model model = read_model(arguments.model);
  if (!arguments.output.empty()) check_output_folder(arguments.output);
  show_reading(dataset.reading, arguments.json);

  const Execution execution = execution_with_progress(arguments.threads);
  BenchmarkResult result =
      naming(arguments.folder, [&] { return run_benchmark(plan, dataset.images, model.data(), execution); });
  if (arguments.resolution_control || compares_everything(arguments))
    result.resolution_control = run_resolution_control(plan, dataset.images, model.data(), execution);

  publish(with_reading(report_of(result, {dataset.name, arguments.compare_paper}), dataset.reading),
          arguments.output, arguments.json);
  return kSuccess;
}

}  // namespace

void add_benchmark(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("benchmark", "Measure methods on a folder of images named IDENTITY_NUMBER",
                      "topoprint benchmark DB1_B --methods vortex,lpot --protocol all-pairs --out results");
  command.text("DIR", arguments->folder, "A folder of images, or of one folder for each identity");
  arguments->add_to(command, "vortex and paper for fingers, iris-euler for eyes");
  command.choice("--protocol", arguments->protocol, kProtocols,
                 "The first, the default, refits what learns; the others use the model");
  command.text("--folds", arguments->folds,
               "A CSV file with the columns identity and fold (default: five are drawn)");
  command.whole("--seed", arguments->seed, 0, INT_MAX, "Of the drawn folds and the intervals (default: 1)");
  command.text("--pairs", arguments->pairs,
               "A CSV file with the columns a and b, and perhaps genuine: score only these");
  arguments->names.add_to(command);
  command.text("--identities", arguments->names.identities, "Keep only those in a range, such as 113-224");
  add_model_option(command, arguments->model);
  command.flag("--compare-paper", arguments->compare_paper,
               "For FVC2000 DB1_A: use the authors' folds, and print their figures too");
  command.flag("--resolution-control", arguments->resolution_control,
               "Add the paper's check of its half-size grid");
  command.text("-o,--out", arguments->output, "A folder for summary.json, report.html and the scores");
  command.flag("--json", arguments->json, "Print summary.json instead of tables");
  command.action(arguments, run);
}

}  // namespace topoprint::cli

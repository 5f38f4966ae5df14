#include <climits>
#include <set>

#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : EvaluationArguments {
  std::string folder;
  std::string identities;
  std::string folds;
  std::string model;
  std::string output;
  Protocol protocol = Protocol::folds;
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

BenchmarkPlan plan_for(const Arguments& arguments, const Dataset& dataset) {
  require(!arguments.compare_paper || (arguments.folds.empty() && arguments.protocol == Protocol::folds),
          "--compare-paper uses the authors' folds, so it takes no --folds and no other --protocol");
  BenchmarkOptions options{.methods = arguments.methods_for(dataset, arguments.protocol == Protocol::folds),
                           .protocol = arguments.protocol,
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
  const Dataset dataset = open_dataset(arguments.folder, arguments.identities);
  const BenchmarkPlan plan = plan_for(arguments, dataset);
  const Model model = read_model(arguments.model);
  if (!arguments.output.empty()) check_output_folder(arguments.output);

  const Execution execution = execution_with_progress(arguments.threads);
  BenchmarkResult result =
      naming(arguments.folder, [&] { return run_benchmark(plan, dataset.images, model.data(), execution); });
  if (arguments.resolution_control)
    result.resolution_control = run_resolution_control(plan, dataset.images, model.data(), execution);

  publish(report_of(result, {dataset.name, arguments.compare_paper}), arguments.output, arguments.json);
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
  command.text("--identities", arguments->identities, "Keep only those in a range, such as 113-224");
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

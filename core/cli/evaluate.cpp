#include <climits>

#include "dataset.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "study/evaluation.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : IdentityArguments {
  std::vector<std::string> files;
  EvaluationOptions options;
  std::string output;
  int seed = static_cast<int>(EvaluationOptions().seed);
  int threads = 0;
  bool json = false;
};

int run(const Arguments& arguments) {
  std::vector<ScoreFileText> files;
  for (std::filesystem::path path : arguments.files) {
    std::error_code missing;
    if (std::filesystem::is_directory(path, missing)) path /= "scores.csv";
    files.push_back({path.string(), naming(path, [&] { return read_text(path, limits::kFileBytes); })});
  }
  if (!arguments.output.empty()) check_output_folder(arguments.output);
  EvaluationOptions options = arguments.options;
  options.identities = arguments.identity_options();
  options.seed = arguments.seed;
  const Evaluation evaluation = evaluate(files, options, execution_with_progress(arguments.threads));
  publish(report_of(evaluation), arguments.output, arguments.json);
  return kSuccess;
}

}  // namespace

void add_evaluate(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("evaluate", "The benchmark's figures and report, for any system's scores",
                      "topoprint evaluate results/scores.csv nbis.csv --fuse vortex --out both");
  command.list(
      "SCORES", arguments->files,
      "CSV files such as our scores.csv, bob's files, or pyeer's as X.genuine.txt and X.impostor.txt");
  command.list("--methods", arguments->options.methods,
               "The systems to keep, with commas between (default: all)");
  command.list("--distances", arguments->options.distances, "Systems whose lower scores are more alike");
  command.list("--fuse", arguments->options.fuse,
               "Two systems to fuse; or one, to fuse with those of other files");
  command.choice("--eer", arguments->options.rule, kEerRules,
                 "The rule (default: fvc for that protocol's pairs)");
  arguments->add_to(command);
  command.whole("--seed", arguments->seed, 0, INT_MAX, "Of the intervals and a fusion's folds (default: 1)");
  add_threads_option(command, arguments->threads);
  command.text("-o,--out", arguments->output, "A folder for summary.json, report.html and fused.csv");
  command.flag("--json", arguments->json, "Print summary.json instead of tables");
  command.action(arguments, run);
}

}  // namespace topoprint::cli

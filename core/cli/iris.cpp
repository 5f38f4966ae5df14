#include <climits>

#include "dataset.hpp"
#include "input.hpp"
#include "iris/capture.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "study/iris/report.hpp"
#include "terminal.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::cli {
namespace {

constexpr const char* kGridHelp = "Rows and columns of cells (default: 6x54)";

struct BenchmarkArguments {
  std::string folder;
  IdentityArguments names;
  std::string grid;
  std::string model;
  std::string output;
  std::optional<IrisClassifier> classifier;
  int runs = 0;  ///< This and the next are 0 if not given.
  int cnn_runs = 0;
  int seed = static_cast<int>(IrisBenchmarkOptions().seed);
  int threads = 0;
  bool compare_paper = false;
  bool json = false;
};

std::vector<IrisExperiment> experiments_of(const BenchmarkArguments& arguments) {
  IrisExperiment experiment{.classifier = arguments.classifier.value_or(IrisClassifier::logistic)};
  if (arguments.runs > 0) experiment.runs = arguments.runs;
  if (arguments.compare_paper && arguments.grid.empty() && !arguments.classifier) {
    const int cnn_runs = std::min(experiment.runs, default_runs(IrisClassifier::cnn));
    return iris_paper_experiments(experiment.runs, arguments.cnn_runs > 0 ? arguments.cnn_runs : cnn_runs);
  }
  require(arguments.cnn_runs == 0,
          "--cnn-runs is for the paper's whole tables; for one classifier, use --runs");
  if (!arguments.grid.empty()) experiment.grid = parse_iris_grid(arguments.grid);
  return {experiment};
}

int run_splits(const BenchmarkArguments& arguments) {
  const IrisBenchmarkOptions options{.experiments = experiments_of(arguments),
                                     .seed = static_cast<std::uint64_t>(arguments.seed),
                                     .model = read_model(arguments.model).data()};
  const DataFolder dataset = open_dataset(arguments.folder, arguments.names);
  if (!arguments.output.empty()) check_output_folder(arguments.output);
  show_reading(dataset.reading, /*on_standard_error=*/true);  // The set may yet be refused.
  const IrisBenchmark benchmark = naming(arguments.folder, [&] {
    return benchmark_iris(dataset, options, execution_with_progress(arguments.threads));
  });

  publish(with_reading(report_of(benchmark, {dataset.name, arguments.compare_paper}), dataset.reading),
          arguments.output, arguments.json);
  return kSuccess;
}

void add_iris_benchmark(Command& iris) {
  const auto arguments = std::make_shared<BenchmarkArguments>();
  Command command = iris.subcommand("benchmark", "Identify held-out strips, over repeated stratified splits",
                                    "topoprint iris benchmark strips --compare-paper --out results");
  command.text("DIR", arguments->folder,
               "A folder of strips or eyes named SUBJECT_NUMBER, or of one folder a subject");
  command.text("--grid", arguments->grid, kGridHelp);
  command.choice("--classifier", arguments->classifier, kIrisClassifiers, "The first is the default");
  command.whole("--runs", arguments->runs, 1, kMostIrisRuns, "How many splits (default: 100, or 10 for cnn)");
  command.flag(
      "--compare-paper", arguments->compare_paper,
      "Print the published figures too; with no --grid or --classifier, run all three of its tables");
  command.whole("--cnn-runs", arguments->cnn_runs, 1, kMostIrisRuns,
                "For the CNN in those tables (default: at most 10)");
  command.whole("--seed", arguments->seed, 0, INT_MAX, "Of the splits (default: 1)");
  arguments->names.add_to(command);
  command.text("--identities", arguments->names.identities,
               "Keep only the subjects in a range, such as 113-224");
  add_model_option(command, arguments->model);
  add_threads_option(command, arguments->threads);
  command.text("-o,--out", arguments->output, "A folder for summary.json, runs.csv and report.html");
  command.flag("--json", arguments->json, "Print summary.json instead of tables");
  command.action(arguments, run_splits);
}

struct FeatureArguments {
  std::vector<std::string> strips;
  std::string grid = name_of(IrisGrid());
  MatrixOutput output;
  int threads = 0;
};

int run_features(const FeatureArguments& arguments) {
  const IrisGrid grid = parse_iris_grid(arguments.grid);
  const auto files = expand_folders(arguments.strips);
  std::vector<std::vector<float>> rows(files.size());
  const auto taken =
      work_on_each(files, execution_with_progress(arguments.threads), "Extracting", [&](std::size_t i) {
        rows[i] = iris_feature_vector(iris_grid_features(strip_of(to_gray(read_image(files[i]))), grid));
      });
  FeatureMatrix matrix{.columns = iris_feature_names(grid)};
  for (const std::size_t i : taken) {
    matrix.files.push_back(files[i]);
    matrix.rows.push_back(std::move(rows[i]));
  }
  arguments.output.write(matrix);
  return kSuccess;
}

void add_iris_features(Command& iris) {
  const auto arguments = std::make_shared<FeatureArguments>();
  Command command =
      iris.subcommand("features", "The Betti numbers of each cell, and their ratio: one row a strip",
                      "topoprint iris features strips --grid 3x27 -o features.csv");
  command.list("STRIP", arguments->strips, "Iris strips or photos of eyes, or folders of them");
  command.text("--grid", arguments->grid, kGridHelp);
  arguments->output.add_to(command);
  add_threads_option(command, arguments->threads);
  command.action(arguments, run_features);
}

struct UnwrapArguments {
  std::string eye;
  std::string output;
  std::string mask;
};

int run_unwrap(const UnwrapArguments& arguments) {
  const std::filesystem::path strip = arguments.output;
  const std::filesystem::path mask =
      arguments.mask.empty()
          ? strip.parent_path() / (strip.stem().string() + "-mask" + strip.extension().string())
          : std::filesystem::path(arguments.mask);
  require(std::filesystem::absolute(mask).lexically_normal() !=
              std::filesystem::absolute(strip).lexically_normal(),
          "the strip and its mask need two files");
  const UnwrappedEye eye =
      naming(arguments.eye, [&] { return find_eye(to_gray(read_image(arguments.eye))); });
  write_files("", {image_file(strip.string(), masked_strip(eye)), mask_file(mask.string(), eye.visible)});
  print("Wrote " + strip.string() + " and " + mask.string() + "\n");
  return kSuccess;
}

void add_iris_unwrap(Command& iris) {
  const auto arguments = std::make_shared<UnwrapArguments>();
  Command command =
      iris.subcommand("unwrap", "Find the iris in a photo of an eye, and write its strip and its mask",
                      "topoprint iris unwrap eye.png -o strip.png");
  command.text("EYE", arguments->eye, "A close photo of one eye");
  command.text("-o,--out", arguments->output, "The 432x48 strip, plain grey where the iris is hidden",
               /*required=*/true);
  command.text("--mask", arguments->mask,
               "White where the iris shows (default: the strip's name with -mask)");
  command.action(arguments, run_unwrap);
}

}  // namespace

void add_iris(Command& tool) {
  Command iris = tool.subcommand("iris", "Unwrap an eye, and the iris paper's features and benchmark",
                                 "topoprint iris benchmark strips");
  add_iris_benchmark(iris);
  add_iris_features(iris);
  add_iris_unwrap(iris);
}

}  // namespace topoprint::cli

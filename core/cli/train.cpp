#include "dataset.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "study/benchmark_report.hpp"
#include "study/training.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : EvaluationArguments {
  std::vector<std::string> folders;
  std::string iris_folder;
  IdentityArguments names;
  IdentityArguments iris_names;
  std::string output;
};

int run(const Arguments& arguments) {
  const IdentityArguments& iris = arguments.iris_names;
  require((iris.identities.empty() && iris.pattern.empty() && iris.labels.empty()) ||
              !arguments.iris_folder.empty(),
          "--iris-identities, --iris-pattern and --iris-labels need --iris");
  std::vector<Reading> readings;
  const auto open = [&](const std::string& path, const IdentityArguments& names) -> Dataset {
    const DataFolder folder = open_dataset(path, names);
    readings.push_back(folder.reading);
    return {folder.name, folder.files, folder.images};
  };
  std::vector<Dataset> sets;
  sets.reserve(arguments.folders.size());
  for (const std::string& folder : arguments.folders) sets.push_back(open(folder, arguments.names));
  std::vector<Dataset> iris_sets;
  if (!arguments.iris_folder.empty()) iris_sets.push_back(open(arguments.iris_folder, iris));
  const MethodList methods = methods_to_train(arguments.methods, sets);
  check_output_file(arguments.output);
  check_extension(arguments.output, "json");
  for (const Reading& reading : readings) show_reading(reading, /*on_standard_error=*/false);

  ModelData model;
  const auto add = [&](const std::vector<Dataset>& some, const MethodList& chosen,
                       const ExtractOptions& extraction) {
    for (const Failure& failure :
         train(model, some, chosen, extraction, execution_with_progress(arguments.threads))) {
      warn(failure_warning(failure, "is left out"));
    }
  };
  add(sets, methods, arguments.extraction());
  if (!iris_sets.empty()) add(iris_sets, {&find_method("iris-euler")}, {});

  write_output(arguments.output, [&](const Sink& sink) { sink(Model(model).to_json()); });
  for (const Table& table : held_out_tables(model)) print(table_text(table) + "\n");
  print("Wrote " + arguments.output + "\n");
  return kSuccess;
}

}  // namespace

void add_train(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = tool.subcommand(
      "train", "Fit and calibrate a model. With several folders, also score each with what the others gave",
      "topoprint train DB1_B DB2_B DB3_B --methods vortex -o model.json");
  command.list("DIR", arguments->folders, "Folders of images, one for each sensor");
  command.text("-o,--out", arguments->output, "The model file", /*required=*/true);
  arguments->add_to(command, "all for fingers, iris-euler for eyes");
  arguments->names.add_to(command);
  command.text("--iris", arguments->iris_folder, "A folder of iris strips, to add iris-euler to the model");
  command.text("--iris-identities", arguments->iris_names.identities,
               "Keep only the irises in a range, such as 1-112");
  command.text("--iris-pattern", arguments->iris_names.pattern, "As --pattern, for the irises");
  command.text("--iris-labels", arguments->iris_names.labels, "As --labels, for the irises");
  command.action(arguments, run);
}

}  // namespace topoprint::cli

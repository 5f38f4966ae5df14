#include "shared_options.hpp"

#include <climits>

#include "fingerprint/resolution.hpp"
#include "input.hpp"

namespace topoprint::cli {

void add_threads_option(Command& command, int& threads) {
  command.whole("--threads", threads, 1, 1024, "How many threads (default: one a core)");
}

void add_dpi_option(Command& command, std::optional<double>& dpi) {
  command.number("--dpi", dpi, "The prints' resolution (default: 500; tags in files are not trusted)");
}

void add_model_option(Command& command, std::string& path) {
  command.text("--model", path, "A file from `topoprint train` (default: built in)");
}

void MatchArguments::add_to(Command& command, bool with_json) {
  command.text("--method", method,
               "One of " + list_names(all_methods()) + " (default: vortex for fingers, iris-euler for eyes)");
  add_dpi_option(command, dpi);
  add_model_option(command, model);
  if (with_json) command.flag("--json", json, "Print JSON");
}

Matcher MatchArguments::matcher(std::optional<double> fmr) const {
  return Matcher({.method = method, .fmr = fmr, .dpi = dpi, .model = read_model(model)});
}

void EvaluationArguments::add_to(Command& command, const std::string& default_methods) {
  command.list("--methods", methods,
               "Names with commas between, paper or all (default: " + default_methods + ")");
  command.choice("--complex", complex, kComplexes, "For the paper's methods (default: triangulated)");
  add_dpi_option(command, dpi);
  command.whole("--rotate", rotation_seed, 0, INT_MAX,
                "Turn each image by a random angle drawn from this seed");
  add_threads_option(command, threads);
}

ExtractOptions EvaluationArguments::extraction() const {
  ExtractOptions options{.dpi = dpi, .complex = complex};
  if (rotation_seed >= 0) options.rotation_seed = rotation_seed;
  check_dpi(dpi);
  return options;
}

MethodList EvaluationArguments::methods_for(const Dataset& dataset, bool with_controls) const {
  return select_methods(
      methods.empty() ? modality_of(dataset.files.size(), dataset.images).default_methods : methods,
      with_controls);
}

}  // namespace topoprint::cli

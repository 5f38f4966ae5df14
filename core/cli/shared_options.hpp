#pragma once

#include "command.hpp"
#include "study/dataset.hpp"

/// Options that several commands have.
namespace topoprint::cli {

void add_threads_option(Command& command, int& threads);
void add_dpi_option(Command& command, std::optional<double>& dpi);
void add_model_option(Command& command, std::string& path);

/// Of the commands that match, or extract for it.
struct MatchArguments {
  std::string method;
  std::string model;
  std::optional<double> dpi;
  bool json = false;

  void add_to(Command& command, bool with_json = true);
  [[nodiscard]] Matcher matcher(std::optional<double> fmr = {}) const;
};

/// Of `benchmark` and `train`.
struct EvaluationArguments {
  std::vector<std::string> methods;
  std::optional<double> dpi;
  std::optional<Complex> complex;
  int rotation_seed = -1;
  int threads = 0;

  void add_to(Command& command, const std::string& default_methods);
  [[nodiscard]] ExtractOptions extraction() const;
  /// Those that were named, or else the defaults for what the images show.
  [[nodiscard]] MethodList methods_for(const Dataset& dataset, bool with_controls) const;
};

}  // namespace topoprint::cli

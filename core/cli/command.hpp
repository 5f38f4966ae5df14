#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topoprint/base/names.hpp"

namespace CLI {
class App;
}

namespace topoprint::cli {

inline constexpr int kSuccess = 0;
inline constexpr int kNoMatch = 1;
inline constexpr int kFailure = 2;

/// A command's arguments. It keeps CLI11, which is slow to compile, in one file, and words every refusal
/// alike. A name with no dash is a required positional argument. A target must outlive the run.
class Command {
 public:
  /// Builds the tool with `define`, runs the subcommand that the arguments name, and returns the exit status.
  static int run(int count, char** arguments, const std::function<void(Command&)>& define);

  Command subcommand(const std::string& name, const std::string& description, const std::string& example);

  void flag(const std::string& name, bool& target, const std::string& help);
  void text(const std::string& name, std::string& target, const std::string& help, bool required = false);
  /// As an option, it takes values separated by commas.
  void list(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void number(const std::string& name, std::optional<double>& target, const std::string& help);
  void whole(const std::string& name, int& target, int low, int high, const std::string& help);

  /// One of the names in a table of `Named` values.
  void choice(const std::string& name, auto& target, const auto& table, const std::string& help) {
    parsed(name, "NAME", help + ": " + list_names(table), [&target, &table, name](const std::string& text) {
      target = find_named(table, text, name).value;
    });
  }

  /// Sets what the command does. It keeps `arguments`, where the targets live, and returns the exit status.
  template <class Arguments>
  void action(std::shared_ptr<Arguments> arguments, int (*act)(const Arguments&)) {
    set_action([arguments = std::move(arguments), act] { return act(*arguments); });
  }

 private:
  Command(CLI::App& app, int& status, std::span<char*> words, bool may_run)
      : app_(app), status_(status), words_(words), may_run_(may_run) {}
  void parsed(const std::string& name, const std::string& type, const std::string& help,
              const std::function<void(const std::string&)>& parse);
  void set_action(const std::function<int()>& act);

  CLI::App& app_;
  int& status_;
  std::span<char*> words_;  ///< Of the command line.
  bool may_run_;  ///< Whether they name this command. Defining the others' options takes a tenth of start-up.
};

void add_verify(Command& tool);
void add_identify(Command& tool);
void add_extract(Command& tool);
void add_enrol(Command& tool);
void add_gallery(Command& tool);
void add_quality(Command& tool);
void add_diagram(Command& tool);
void add_features(Command& tool);
void add_distance(Command& tool);
void add_enhance(Command& tool);
void add_benchmark(Command& tool);
void add_evaluate(Command& tool);
void add_train(Command& tool);
void add_iris(Command& tool);
void add_synth(Command& tool);

}  // namespace topoprint::cli

#include "command.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/text.hpp"
#include "heap.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

bool is_positional(const std::string& name) { return !name.starts_with('-'); }

/// The innermost command that the arguments named, as it is typed.
std::string typed_command(const CLI::App& app) {
  const auto chosen = app.get_subcommands();
  return app.get_name() + (chosen.empty() ? "" : " " + typed_command(*chosen.front()));
}

}  // namespace

int Command::run(int count, char** arguments, const std::function<void(Command&)>& define) {
  CLI::App app("Topological image analysis and biometrics.", "topoprint");
  app.set_version_flag("--version", TOPOPRINT_VERSION);
  app.footer(
      "Example:\n  topoprint verify a.tif b.tif\n\nEach command has a --help of its own. Errors exit with "
      "status 2.");
  int status = kSuccess;
  Command tool(app, status, {arguments, static_cast<std::size_t>(count)}, true);
  define(tool);
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    print(help.str());
  } catch (const CLI::ParseError& error) {
    std::string cause = error.what();
    if (cause.starts_with(app.get_name() + ": ")) cause.erase(0, app.get_name().size() + 2);
    throw Error(ErrorCode::invalid_argument, cause + ("; see " + typed_command(app)) + " --help");
  }
  return status;
}

Command Command::subcommand(const std::string& name, const std::string& description,
                            const std::string& example) {
  app_.require_subcommand(0, 1);
  app_.callback([&app = app_] {
    if (!app.get_subcommands().empty()) return;
    std::string names;
    for (const CLI::App* command : app.get_subcommands({}))
      names += (names.empty() ? "" : ", ") + command->get_name();
    throw CLI::ValidationError("choose a command from " + names);
  });
  return {*app_.add_subcommand(name, description)->footer("Example:\n  " + example), status_, words_,
          std::ranges::find(words_, name) != words_.end()};
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
  if (may_run_) app_.add_flag(name, target, help);
}

void Command::text(const std::string& name, std::string& target, const std::string& help, bool required) {
  if (may_run_) app_.add_option(name, target, help)->required(required || is_positional(name));
}

void Command::list(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  if (!may_run_) return;
  CLI::Option* option = app_.add_option(name, target, help);
  if (is_positional(name)) {
    option->required();
  } else {
    option->delimiter(',')->allow_extra_args(false);
  }
}

void Command::number(const std::string& name, std::optional<double>& target, const std::string& help) {
  parsed(name, "NUMBER", help, [&target, name](const std::string& text) {
    char* end = nullptr;
    target = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == '\0' && std::isfinite(*target)) return;
    throw Error(ErrorCode::invalid_argument,
                name + " must be a finite number such as 500 or 0.001, not '" + text + "'");
  });
}

void Command::whole(const std::string& name, int& target, int low, int high, const std::string& help) {
  parsed(name, "N", help, [&target, name, low, high](const std::string& text) {
    const auto value = whole_number(text);
    if (!value || std::cmp_less(*value, low) || std::cmp_greater(*value, high)) {
      throw Error(ErrorCode::invalid_argument, name + " must be a whole number from " + std::to_string(low) +
                                                   " to " + std::to_string(high) + ", not '" + text + "'");
    }
    target = static_cast<int>(*value);
  });
}

void Command::parsed(const std::string& name, const std::string& type, const std::string& help,
                     const std::function<void(const std::string&)>& parse) {
  if (may_run_) app_.add_option_function<std::string>(name, parse, help)->type_name(type);
}

void Command::set_action(const std::function<int()>& act) {
  app_.callback([act, &status = status_] {
    prepare_heap();
    status = act();
  });
}

}  // namespace topoprint::cli

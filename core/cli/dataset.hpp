#pragma once

#include <filesystem>
#include <string>

#include "command.hpp"
#include "study/identities.hpp"

/// Folders of images with identities.
namespace topoprint::cli {

struct IdentityArguments {
  std::string pattern;
  std::string labels;
  std::string identities;  ///< A range. Each command words that option for itself.

  /// --pattern and --labels.
  void add_to(Command& command);
  [[nodiscard]] IdentityOptions identity_options() const;
};

struct DataFolder : Dataset {
  Reading reading;

  DataFolder(const std::filesystem::path& folder, Reading understood);
};

DataFolder open_dataset(const std::filesystem::path& folder, const IdentityArguments& arguments);

/// Says what was understood, before a run. Its warnings always go to standard error.
void show_reading(const Reading& reading, bool on_standard_error);

}  // namespace topoprint::cli

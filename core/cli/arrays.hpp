#pragma once

#include <filesystem>

#include "command.hpp"
#include "fingerprint/image_diagram.hpp"

/// What `diagram`, `features` and `distance` share.
namespace topoprint::cli {

/// Leaves it to `naming` to say which file failed.
Array read_array(const std::filesystem::path& path);

struct DiagramArguments {
  FiltrationOptions filtration;
  PersistenceOptions persistence;
  std::optional<double> min_persistence;
  std::string mask;

  void add_to(Command& command);
};

/// The options for persistence, with the mask that they point into.
class LoadedOptions : public PersistenceOptions {
 public:
  explicit LoadedOptions(const DiagramArguments& arguments);
  LoadedOptions(const LoadedOptions&) = delete;

 private:
  Array mask_values_;
};

}  // namespace topoprint::cli

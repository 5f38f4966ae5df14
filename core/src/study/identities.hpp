#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/file_names.hpp"
#include "study/labels_csv.hpp"
#include "study/reading.hpp"

/// Whose each image in a folder is: see docs/inputs.md.
namespace topoprint {

struct IdentityOptions {
  std::string pattern;  ///< With neither this nor labels, the names and folders must tell.
  std::vector<Label> labels;
  std::string range;        ///< Keeps the identities whose numbers lie in it, as in "113-224".
  bool needs_pairs = true;  ///< False for a gallery, where each identity may have one image.
};

/// At least one, the likeliest first. If there are more, the user must choose one by its pattern.
std::vector<Reading> possible_readings(std::span<const std::string> paths,
                                       const IdentityOptions& options = {});

/// The one reading. Throws `unusable_dataset` if there are several, with the option that picks each.
Reading read_identities(std::span<const std::string> paths, const IdentityOptions& options = {});

/// For names that are only shown. It never refuses, and leaves no file out: where the one reading has no
/// identity for a file, or there are several readings, `label_file` guesses.
std::vector<LabelledFile> label_files(std::span<const std::string> paths);

}  // namespace topoprint

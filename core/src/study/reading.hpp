#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "study/dataset.hpp"

namespace topoprint {

/// One way to tell whose each image is.
struct Reading {
  std::string pattern;  ///< Empty if a list gave the identities.
  std::vector<LabelledFile> files;
  std::vector<std::size_t> sources;   ///< The place of each of those among the paths that were given.
  std::vector<std::string> left_out;  ///< Outside the pattern, or not in the list.
  std::vector<std::string> missing;   ///< In the list, but not among the paths.
  std::vector<std::string> ignored;   ///< Strays, which the front that lists the folder fills in.

  /// `label` is given each path's place, and returns nothing for one that is to be left out.
  static Reading of(std::span<const std::string> paths,
                    const std::function<std::optional<LabelledFile>(std::size_t)>& label);

  /// Drops the other files, without counting them as left out.
  void keep(const std::function<bool(std::size_t file)>& is_kept);

  [[nodiscard]] std::size_t identity_count() const;
  /// The identities that have one image.
  [[nodiscard]] std::vector<std::string> singles() const;
};

/// "80 images of 10 identities, such as '101' for 101_1.tif"
std::string reading_counts(const Reading& reading);

/// What was understood, in sentences.
struct ReadingText {
  std::string summary;
  std::vector<std::string> warnings;  ///< Of files left out or missing.
  std::vector<std::string> notes;     ///< Of strays, and identities with one image.
};

ReadingText describe(const Reading& reading);

}  // namespace topoprint

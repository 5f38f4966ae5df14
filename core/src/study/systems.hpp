#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/figures.hpp"
#include "study/identities.hpp"

/// Any system's scores, from our CSV file and from pyeer's and bob's files: see docs/evaluate.md.
namespace topoprint {

struct ScoreFileText {
  std::string path;
  std::string text;
};

/// One system's scores, with higher more alike and `kFailedScore` for a pair that it could not score.
struct System {
  std::string name;
  std::string source;               ///< The path of its file.
  std::vector<LabelledFile> files;  ///< Empty if the file does not name its pairs: see `Roster`.
  std::vector<FoldResult> folds;
  std::vector<std::string> warnings;
};

/// `identities` serve where a file names its pairs but does not say which are genuine. The systems in
/// `distances` score lower for more alike.
std::vector<System> read_systems(std::span<const ScoreFileText> files, const IdentityOptions& identities,
                                 std::span<const std::string> distances);

}  // namespace topoprint

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "study/dataset.hpp"

namespace topoprint {

/// Says which parts of a path are the identity, as "{folder}/{id}_{n}" does: see docs/inputs.md.
class PathPattern {
 public:
  /// Refuses a pattern that names no identity.
  explicit PathPattern(std::string_view pattern);

  /// Nothing if the path is outside the pattern.
  [[nodiscard]] std::optional<LabelledFile> label(const std::string& path) const;

 private:
  enum class Kind { letter, any_letter, any_text, identity, number };
  struct Token {
    Kind kind = Kind::letter;
    char letter = 0;
  };
  struct Attempt;

  bool match(Attempt& attempt, std::size_t token, std::size_t at) const;
  [[nodiscard]] std::optional<LabelledFile> label_as(const std::string& path, std::string_view text) const;

  std::vector<Token> tokens_;
  bool takes_folder_ = false;
};

}  // namespace topoprint

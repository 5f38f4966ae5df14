#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "matching/judge.hpp"
#include "study/dataset.hpp"

namespace topoprint::test {

/// Spoils one print of a set. `stranger` is a print of the same sensor that takes no other part.
using Spoil = std::function<GrayImage(const GrayImage& print, const GrayImage& stranger, Random& random)>;

struct Condition {
  std::string name;
  Spoil first;
  bool both = true;        ///< Otherwise the second print of each pair is clean.
  bool is_overlay = true;  ///< Then only the owners that are accepted on clean scans count.
};

struct Tally {
  std::size_t impostors = 0;
  std::size_t false_at_default = 0;
  std::size_t false_at_1e3 = 0;
  std::size_t owners = 0;
  std::size_t accepted = 0;  ///< At the default rate. A refusal is a miss.

  Tally& operator+=(const Tally& other);
};

/// The pairs of one set, judged by a model that was fitted on others.
class Trials {
 public:
  Trials(const Dataset& set, const ModelData& model);

  [[nodiscard]] Tally run(const Condition& condition) const;

 private:
  using Specimens = std::vector<std::optional<Specimen>>;
  struct Trial {
    std::size_t a;
    std::size_t b;
    bool genuine;
    bool accepted_clean = false;
  };

  [[nodiscard]] Specimens extract(const Spoil& spoil) const;
  /// The stated false match rate, or 1 if either was refused.
  [[nodiscard]] double rate_of(const std::optional<Specimen>& a, const std::optional<Specimen>& b) const;

  const ModelData& model_;
  Judge judge_;
  std::vector<GrayImage> images_;
  GrayImage stranger_;
  Specimens clean_;
  std::vector<Trial> trials_;
};

}  // namespace topoprint::test

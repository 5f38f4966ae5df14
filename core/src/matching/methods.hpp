#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matching/features.hpp"

namespace topoprint {

/// An image in a comparison. `features` is null where it is not to be used.
struct Subject {
  const Features* features = nullptr;
  int identity = 0;
  int set = 0;  ///< Pairs never cross data sets.
};

/// Two subjects, and what each method's `compare` measured of them.
struct Pair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  const float* measured = nullptr;
};

/// What a method is fitted on, or scores. It holds no image that the method's features are missing for.
struct PairSet {
  std::span<const Subject> subjects;
  std::span<const Pair> pairs;
  std::size_t offset = 0;                   ///< Of this method's values in `Pair::measured`.
  std::vector<std::vector<double>> inputs;  ///< The scores of the method's inputs, one a pair.

  [[nodiscard]] bool genuine(const Pair& pair) const {
    return subjects[pair.a].identity == subjects[pair.b].identity;
  }
};

enum class MethodGroup { standard, paper, ablation, control, iris };

inline constexpr std::array<Named<MethodGroup>, 5> kMethodGroups{{{"standard", MethodGroup::standard},
                                                                  {"paper", MethodGroup::paper},
                                                                  {"ablation", MethodGroup::ablation},
                                                                  {"control", MethodGroup::control},
                                                                  {"iris", MethodGroup::iris}}};

/// A row of the table of methods. See "Adding a method" in docs/architecture.md.
struct Method {
  std::string_view name;
  std::string_view description;
  MethodGroup group = MethodGroup::ablation;
  FeatureSet needs = 0;                  ///< Those of its inputs included.
  std::vector<std::string_view> inputs;  ///< Earlier rows, whose scores it combines.
  /// The costly, untrained part: it writes `width` values, once for each pair of images.
  void (*compare)(const Features& a, const Features& b, float* measured) = nullptr;
  std::size_t width = 1;
  Parameters (*fit)(const PairSet& training) = nullptr;
  /// If there is none, the one measured value is the score. A higher score is more alike.
  std::vector<double> (*score)(const Parameters& parameters, const PairSet& pairs) = nullptr;
};

using MethodList = std::vector<const Method*>;

/// The first is the default.
const std::vector<Method>& all_methods();

const Method& find_method(std::string_view name);

/// Methods by name, in the table's order. "paper" stands for the paper's seven, "all" for every fingerprint
/// method (the controls only if they can be fitted), and no names for the default and the seven.
MethodList select_methods(std::span<const std::string> names, bool with_controls);

/// These and the methods whose scores they combine, in the table's order.
MethodList with_inputs(const MethodList& methods);

FeatureSet needs_of(const MethodList& methods);

}  // namespace topoprint

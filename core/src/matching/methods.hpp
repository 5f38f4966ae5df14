#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "matching/modality.hpp"
#include "topoprint/base/names.hpp"

namespace topoprint {

/// An image that a method is fitted on. `features`, those of its main capture, is null if it is not in use.
struct Example {
  const Features* features = nullptr;
  int identity = 0;
  int set = 0;            ///< Pairs never cross data sets.
  bool is_patch = false;  ///< Cut from an image by `Method::cut_patch`. It is the first of its pairs.
};

/// Two examples, and what each method's `compare` measured of them.
struct Pair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  const float* measured = nullptr;
};

/// What a method is fitted on. It holds no image that the method's features are missing for.
struct PairSet {
  std::span<const Example> examples;
  std::span<const Pair> pairs;
  std::size_t offset = 0;                   ///< Of this method's values in `Pair::measured`.
  std::vector<std::vector<double>> inputs;  ///< The scores of the method's inputs, one a pair.

  [[nodiscard]] bool genuine(const Pair& pair) const {
    return examples[pair.a].identity == examples[pair.b].identity;
  }
};

/// All that is known of one pair when it is scored.
struct Evidence {
  const Features& a;
  const Features& b;
  const float* measured;           ///< What the method's `compare` wrote.
  std::span<const double> inputs;  ///< The scores of its inputs.
};

/// A higher score is more alike.
using PairScore = std::function<double(const Evidence&)>;

/// How a search dismisses most of a gallery without loading it.
struct Screening {
  /// Raised by any change to the codes, so that stored ones are made again.
  int revision = 1;
  Bytes (*encode)(const Features& entry) = nullptr;
  /// Gives the probe's likeness to a code. Several threads call it at once.
  std::function<float(std::span<const std::uint8_t> code)> (*likeness_to)(const Features& probe) = nullptr;
  /// How many of the likest entries to compare in full.
  std::size_t (*shortlist_size)(std::size_t gallery_size) = nullptr;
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
  const Modality* modality = nullptr;
  ExtractorList needs;                   ///< Those of its inputs included.
  bool ignores_settings = false;         ///< Its scores are the same under any settings of those.
  std::vector<std::string_view> inputs;  ///< Earlier rows, whose scores it combines.

  /// The costly, untrained part: it writes `width` values, once for each pair of captures.
  void (*compare)(const Features& a, const Features& b, float* measured) = nullptr;
  std::size_t width = 1;
  /// Chooses between the pairs of captures of two images, with no model. Null: by the first measured value.
  float (*strength)(const float* measured) = nullptr;

  Parameters (*fit)(const PairSet& training) = nullptr;
  /// For a method that is also trained on what a small sensor would see of each image.
  std::optional<GrayImage> (*cut_patch)(const GrayImage& image, Random& random) = nullptr;
  /// Null: the one measured value is the score. The result is for one thread at a time.
  PairScore (*scorer)(const Parameters& parameters) = nullptr;

  /// Whether the two have so little in common that an owner could score low too. Null: never.
  bool (*overlap_is_too_small)(const Evidence& evidence) = nullptr;
  /// For a method that needs both images at one resolution.
  bool (*resolutions_differ)(const Evidence& evidence) = nullptr;
  const Screening* screening = nullptr;
};

using MethodList = std::vector<const Method*>;

const std::vector<Method>& all_methods();
const Method& find_method(std::string_view name);
const Method& default_method(const Modality& modality);

/// Methods by name, in the table's order. "paper" stands for the paper's seven, and "all" for every
/// fingerprint method (the controls only if they can be fitted).
MethodList select_methods(std::span<const std::string> names, bool with_controls);

/// These and the methods whose scores they combine, in the table's order.
MethodList with_inputs(const MethodList& methods);
ExtractorList needs_of(const MethodList& methods);

PairScore scorer_of(const Method& method, const Parameters& parameters);

/// The pair of captures that two images are scored by.
struct BestPair {
  const Features* a = nullptr;
  const Features* b = nullptr;
  std::size_t tries = 0;
};

/// Runs `compare` on each pair of captures that has the method's features, and leaves the values of the
/// strongest in `measured`. Both main captures must have them.
BestPair compare_captures(const Method& method, const Specimen& a, const Specimen& b, float* measured);

}  // namespace topoprint

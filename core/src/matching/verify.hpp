#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/parallel.hpp"
#include "matching/methods.hpp"

namespace topoprint {

inline constexpr double kDefaultFmr = 1e-4;
/// By default, no more than this share of searches should name a stranger, however large the gallery.
inline constexpr double kDefaultSearchFmr = 1e-2;

struct Verdict {
  double score = 0;
  double fmr = 1;         ///< The estimated chance that a stranger scores so high.
  bool at_floor = false;  ///< The calibration goes no lower, so the rate is "below `fmr`".
  double threshold = kDefaultFmr;
  bool match = false;  ///< `fmr` is at most `threshold`.
  /// No match, by a method that needs both prints at one resolution, and their ridge spacings say otherwise.
  bool check_resolution = false;
};

/// `kDefaultFmr`, or the floor of a calibration too small to support that.
inline double default_fmr(const Calibration& calibration) {
  return std::max(kDefaultFmr, calibration.floor());
}

/// With no `fmr`, the threshold is `default_fmr`.
Verdict verify(const Features& a, const Features& b, const Method& method, const Model& model,
               std::optional<double> fmr = {});

struct IdentifyOptions {
  std::size_t top = 5;
  /// For the whole search. Unset, a candidate must pass both `verify` and `kDefaultSearchFmr`.
  std::optional<double> fmr;
  bool exhaustive = false;  ///< Compare every candidate in full, with no screening.
};

struct Candidate {
  std::size_t index = 0;  ///< In the gallery.
  Verdict verdict;        ///< Its rate allows for the gallery's size.
};

/// Gives the features of a gallery entry, or null for one that has none. It is called from several threads,
/// and again for entries that pass the screening, so that a gallery need not fit in memory.
using GallerySource = std::function<std::shared_ptr<const Features>(std::size_t index)>;

/// Whether `identify` can dismiss most of a gallery cheaply under this method.
bool is_screened(const Method& method);

/// The best candidates, best first. There are none only if no entry has features.
std::vector<Candidate> identify(const Features& probe, std::size_t gallery_size, const GallerySource& gallery,
                                const Method& method, const Model& model, const IdentifyOptions& options = {},
                                const Execution& execution = {});

}  // namespace topoprint

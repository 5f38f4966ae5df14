#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "topoprint/matching/model.hpp"
#include "topoprint/matching/template.hpp"

namespace topoprint {

inline constexpr double kDefaultFmr = 1e-4;

enum class Decision {
  match,
  different,
  inconclusive,  ///< No match, but that is no sign of two different fingers either.
};

inline constexpr std::array<Named<Decision>, 3> kDecisions{{{"match", Decision::match},
                                                            {"different", Decision::different},
                                                            {"inconclusive", Decision::inconclusive}}};

/// Its texts last as long as the program. Rates are fractions.
struct Verdict {
  std::string_view method;
  Decision decision = Decision::different;
  bool match = false;       ///< `fmr` is at most `accepted_fmr`.
  std::string_view reason;  ///< One sentence on why it is inconclusive; otherwise empty.

  double score = 0;       ///< Higher is more alike.
  double fmr = 1;         ///< The estimated chance that a stranger scores so high, in any of the `tries`.
  bool at_floor = false;  ///< The calibration goes no lower, so the rate is "below `fmr`".
  double accepted_fmr = kDefaultFmr;
  bool simulated = false;  ///< One side is a photo of a finger, whose rate was only checked by simulation.

  std::size_t tries = 1;      ///< How many pairs of captures had the chance to match.
  std::size_t capture_a = 0;  ///< The pair that scored highest, as indices into each template's `captures()`.
  std::size_t capture_b = 0;

  /// No match, by a method that needs both prints at one resolution, and their ridge spacings say otherwise.
  bool check_resolution = false;
};

/// How well a capture is likely to match another of the same finger or eye.
struct Quality {
  CaptureKind kind = CaptureKind::scan;
  int score = 0;            ///< From 0 to 100.
  std::string_view advice;  ///< One sentence. It lasts as long as the program.
};

struct MatcherOptions {
  std::string method;         ///< One of docs/methods.md. Empty: it follows from what the images show.
  std::optional<double> fmr;  ///< For `verify` to accept. Unset: `kDefaultFmr`, if the model supports that.
  std::optional<double> dpi;  ///< Of scans. Unset: 500, unless the ridge spacing rules that out.
  Model model;
};

/// Tells whether two images show one finger, or one eye. Several threads may share it.
class Matcher {
 public:
  explicit Matcher(MatcherOptions options = {});

  /// Refuses, with the cause, an image that shows no finger or eye that the method can use.
  [[nodiscard]] Template extract(const Image& image) const;

  /// The order of the two does not change the score. A finger against an eye is an error, and so is a
  /// template that was extracted in another way than the model was fitted to.
  [[nodiscard]] Verdict verify(const Template& a, const Template& b) const;

  /// Of the main capture.
  [[nodiscard]] Quality quality(const Template& found) const;

  [[nodiscard]] const MatcherOptions& options() const { return options_; }

 private:
  MatcherOptions options_;
};

}  // namespace topoprint

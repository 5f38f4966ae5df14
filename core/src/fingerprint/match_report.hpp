#pragma once

#include <optional>
#include <string>

#include "text/json.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"

/// The reasons behind a vortex score, as a picture and as JSON.
namespace topoprint {

/// One side of a comparison.
struct ComparedPrint {
  std::string name;
  VortexPrint print;
  /// What the print was taken from. Without it, the print is redrawn from its wave.
  std::optional<GrayImage> picture;
};

/// An SVG file of both prints, their paired vortices, and b laid on a. Each line of `caption` goes below.
std::string match_svg(const ComparedPrint& a, const ComparedPrint& b, const VortexMatch& match,
                      const std::string& caption);

/// The members `pose`, `pairs` and `evidence` of docs/cli.md.
Json match_json(const VortexPrint& a, const VortexPrint& b, const VortexMatch& match);

}  // namespace topoprint

#pragma once

#include <string>
#include <vector>

#include "image/threshold.hpp"
#include "text/output_file.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint {

/// The pairs of an array, with what it takes to write and draw them.
struct ImageDiagram {
  Persistence pairs;
  ArrayShape shape;
  ValueRange range;  ///< Of the finite values that were filtered.
  bool superlevel = false;
  bool single_precision = true;  ///< The values were floats, or of a type that floats hold.
  /// Only for whole numbers too long for a double: each pair's birth and death, in order.
  std::vector<std::string> exact;
};

/// Describes the pairs that came from these values and options.
ImageDiagram describe_pairs(Persistence pairs, const ArrayView& values, const PersistenceOptions& options);

enum class DiagramFormat {
  csv,
  pers,  ///< "dimension birth death" lines, as GUDHI reads them.
  json,
  svg,
};

inline constexpr std::array<Named<DiagramFormat>, 4> kDiagramFormats{{{"csv", DiagramFormat::csv},
                                                                      {"pers", DiagramFormat::pers},
                                                                      {"json", DiagramFormat::json},
                                                                      {"svg", DiagramFormat::svg}}};

/// GUDHI takes death to be above birth, so a superlevel `pers` file holds its values negated, under this
/// line.
inline constexpr std::string_view kNegatedComment = "# superlevel filtration: births and deaths are negated";

void write_diagram(const ImageDiagram& diagram, DiagramFormat format, const Sink& sink);

}  // namespace topoprint

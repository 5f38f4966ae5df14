#pragma once

#include "image/threshold.hpp"
#include "text/output_file.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint {

struct ImageDiagram {
  Persistence pairs;
  int width = 0;
  int height = 0;
  ValueRange range;  ///< Of the values that were filtered.
};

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

void write_diagram(const ImageDiagram& diagram, DiagramFormat format, const Sink& sink);

}  // namespace topoprint

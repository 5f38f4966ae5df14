#include "topology/diagram_text.hpp"

#include <cmath>

#include "base/text.hpp"
#include "text/svg_plot.hpp"

namespace topoprint {
namespace {

/// One pair's fields, ready to print.
struct PairText {
  std::string dimension, birth, death, birth_xy, death_xy;
  bool endless;
};

/// A diagram can hold millions of pairs, so even its JSON is written pair by pair.
void for_each_pair(const ImageDiagram& diagram, const std::function<void(const PairText&)>& visit) {
  const auto xy = [width = static_cast<std::uint32_t>(diagram.width)](std::uint32_t pixel) {
    return pixel == kNoPixel ? "," : std::to_string(pixel % width) + "," + std::to_string(pixel / width);
  };
  for (const auto& [dimension, pairs] :
       {std::pair("0", &diagram.pairs.h0), std::pair("1", &diagram.pairs.h1)}) {
    for (const PersistencePair& pair : *pairs) {
      visit({dimension, shortest(pair.birth), shortest(pair.death), xy(pair.birth_pixel),
             xy(pair.death_pixel), std::isinf(pair.death)});
    }
  }
}

void write_json(const ImageDiagram& diagram, const Sink& sink) {
  sink("{\"width\":" + std::to_string(diagram.width) + ",\"height\":" + std::to_string(diagram.height) +
       ",\"pairs\":[");
  const char* separator = "\n";
  for_each_pair(diagram, [&](const PairText& pair) {
    sink(separator + ("{\"dim\":" + pair.dimension) + ",\"birth\":" + pair.birth +
         ",\"death\":" + (pair.endless ? "null" : pair.death) + ",\"birth_xy\":[" + pair.birth_xy +
         "],\"death_xy\":" + (pair.endless ? "null" : "[" + pair.death_xy + "]") + "}");
    separator = ",\n";
  });
  sink("\n]}\n");
}

/// Endless pairs lie on the plot's edge, beyond every value.
std::string diagram_svg(const ImageDiagram& diagram) {
  const double margin =
      diagram.range.high > diagram.range.low ? 0.06 * (diagram.range.high - diagram.range.low) : 1;
  const double low = diagram.range.low - margin;
  const double high = diagram.range.high + margin;
  const auto dots = [](const std::string& name, std::size_t style, const Diagram& pairs) {
    PlotSeries series{.name = name, .mark = PlotMark::dots, .style = style};
    for (const PersistencePair& pair : pairs) series.points.push_back({pair.birth, pair.death});
    return series;
  };
  return plot_svg({.title = "Persistence diagram",
                   .x = {"Birth", low, high},
                   .y = {"Death (on the edge: never)", low, high},
                   .series = {{.style = 7, .points = {{low, low}, {high, high}}},
                              dots("Components (H0)", 0, diagram.pairs.h0),
                              dots("Loops (H1)", 1, diagram.pairs.h1)},
                   .width = 480,
                   .height = 478});
}

}  // namespace

void write_diagram(const ImageDiagram& diagram, DiagramFormat format, const Sink& sink) {
  switch (format) {
    case DiagramFormat::csv:
      sink("dim,birth,death,birth_x,birth_y,death_x,death_y\n");
      for_each_pair(diagram, [&](const PairText& pair) {
        sink(pair.dimension + "," + pair.birth + "," + pair.death + "," + pair.birth_xy + "," +
             pair.death_xy + "\n");
      });
      break;
    case DiagramFormat::pers:
      for_each_pair(diagram, [&](const PairText& pair) {
        sink(pair.dimension + " " + pair.birth + " " + pair.death + "\n");
      });
      break;
    case DiagramFormat::json:
      write_json(diagram, sink);
      break;
    case DiagramFormat::svg:
      sink(diagram_svg(diagram));
      break;
  }
}

}  // namespace topoprint

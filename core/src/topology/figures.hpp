#pragma once

#include <string>
#include <vector>

#include "image/threshold.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint {

enum class Figure { diagram, barcode, betti, euler, landscape, image };

inline constexpr std::array<Named<Figure>, 6> kFigures{{{"diagram", Figure::diagram},
                                                        {"barcode", Figure::barcode},
                                                        {"betti", Figure::betti},
                                                        {"euler", Figure::euler},
                                                        {"landscape", Figure::landscape},
                                                        {"image", Figure::image}}};

inline constexpr int kLeastFigureSide = 200, kMostFigureSide = 10'000;

struct FigureOptions {
  Figure figure = Figure::diagram;
  std::optional<std::string> title;  ///< May be empty.
  std::optional<int> width, height;  ///< Of the whole figure, in CSS pixels.
  std::optional<int> dimension;      ///< Draw only this one.
  std::optional<ValueRange> range;   ///< Of the axes. Unset: that of the pairs.
  bool superlevel = false;           ///< The axes then run from high to low.
  std::string unit;                  ///< Of the values, for the axes' labels.
  std::vector<std::string> names;    ///< Of the dimensions, for the legend.
  VectorOptions vectors;             ///< Of a landscape or an image.
};

/// Of the births and deaths that are finite, if any are.
std::optional<ValueRange> finite_range(const Persistence& pairs);

/// A whole SVG file, which needs no font, style sheet or script of ours.
std::string draw_figure(const Persistence& pairs, const FigureOptions& options = {});

}  // namespace topoprint

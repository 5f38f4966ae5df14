#include "topology/figures.hpp"

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "base/text.hpp"
#include "text/svg_plot.hpp"
#include "topology/checks.hpp"

namespace topoprint {
namespace {

constexpr std::array kDimensionNames{"Components (H0)", "Loops (H1)", "Voids (H2)"};
constexpr std::array kTitles{"Persistence diagram",    "Barcode",           "Betti curves", "Euler curve",
                             "Persistence landscapes", "Persistence images"};

// Sizes are in CSS pixels.
constexpr int kSquareWidth = 480, kSquareHeight = 500, kWideWidth = 600, kWideHeight = 400;
constexpr int kPanelWidth = 360, kPanelHeight = 410;
constexpr int kBarPitch = 3, kFrameHeight = 120;  // The least room for a bar, and that around the bars.

constexpr std::size_t kMostMarkers = 1'500;  // More of them cover each other, so a density takes their place.
constexpr std::size_t kMostOverlaid = 300;   // Pairs of all dimensions in one panel.
constexpr std::size_t kMarkersOverDensity = 10;
constexpr int kDensityBins = 72;
constexpr int kCurveLevels = 1'021;  // Four steps to each of 256 grey levels.
constexpr std::size_t kBlack = 6, kGrey = 7, kStylesPerDash = 8;

/// The longest bars, longest first.
Diagram longest(Diagram diagram, std::size_t count) {
  const auto order = [](const PersistencePair& pair) {
    return std::pair(-std::abs(pair.death - pair.birth), pair.birth);
  };
  count = std::min(count, diagram.size());
  std::ranges::partial_sort(diagram, diagram.begin() + count, {}, order);
  diagram.resize(count);
  return diagram;
}

class Drawing {
 public:
  Drawing(const Persistence& pairs, const FigureOptions& options) : pairs_(pairs), options_(options) {
    for (int dimension = 0; dimension < 3; ++dimension) {
      check_diagram(pairs[dimension]);
      if (options.dimension ? dimension == *options.dimension : dimension < pairs.dimensions)
        dimensions_.push_back(dimension);
    }
    require(!dimensions_.empty(), "the dimension must be 0, 1 or 2");
    const auto [low, high] = options.range ? *options.range : finite_range(pairs).value_or(ValueRange{});
    require(low <= high && std::isfinite(high - low),
            "a figure needs a finite range whose low end is at most its high end");
    const Levels alone{low, high};
    levels_ = covering_levels({&alone, 1});
    levels_.count = kCurveLevels;
  }

  [[nodiscard]] std::vector<Plot> panels() const {
    if (options_.figure == Figure::barcode) return {barcode()};
    if (options_.figure == Figure::betti || options_.figure == Figure::euler) return {curves()};
    std::size_t count = 0;
    for (const int dimension : dimensions_) count += pairs_[dimension].size();
    if (options_.figure == Figure::diagram && count <= kMostOverlaid) return {diagram(dimensions_)};
    // Side by side, no dimension is hidden under another.
    std::vector<Plot> panels;
    for (const int dimension : dimensions_) {
      panels.push_back(options_.figure == Figure::diagram ? diagram({&dimension, 1})
                       : options_.figure == Figure::image ? image(dimension)
                                                          : tents(dimension));
      panels.back().title = name_of(dimension);
    }
    return panels;
  }

 private:
  [[nodiscard]] std::string name_of(std::size_t dimension) const {
    return dimension < options_.names.size() ? options_.names[dimension] : kDimensionNames[dimension];
  }

  [[nodiscard]] std::string with_unit(const std::string& label) const {
    return options_.unit.empty() ? label : label + " (" + options_.unit + ")";
  }

  /// `margin` is a share of the range.
  [[nodiscard]] PlotAxis value_axis(const std::string& label, double margin = 0,
                                    bool infinity = false) const {
    margin *= levels_.high - levels_.low;
    return {.label = with_unit(label),
            .low = levels_.low - margin,
            .high = levels_.high + margin,
            .reversed = options_.superlevel,
            .infinity = infinity};
  }

  [[nodiscard]] PlotSeries density(int dimension) const {
    const double bin = (levels_.high - levels_.low) / kDensityBins;
    const auto bin_of = [&](double value) {
      return static_cast<int>(std::clamp((value - levels_.low) / bin, 0.0, kDensityBins - 1.0));
    };
    Grid<int> counts(kDensityBins, kDensityBins);
    for (const PersistencePair& pair : pairs_[dimension]) {
      if (std::isfinite(pair.death - pair.birth)) ++counts(bin_of(pair.birth), bin_of(pair.death));
    }
    const int most = std::max(2, std::ranges::max(counts.values));
    PlotSeries series{.name = "1 to " + std::to_string(most) + " pairs (log)",
                      .mark = PlotMark::cells,
                      .style = static_cast<std::size_t>(dimension),
                      .cell = {bin, bin}};
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (counts.values[i] == 0) continue;
      constexpr double kFaintest = 0.25;  // A lone pair must still show in print.
      const auto [x, y] = counts.pixel_at(i);
      series.points.push_back({levels_.low + x * bin, levels_.low + y * bin});
      series.shades.push_back(kFaintest + (1 - kFaintest) * portable::log(1.0 * counts.values[i]) /
                                              portable::log(1.0 * most));
    }
    return series;
  }

  [[nodiscard]] Plot diagram(std::span<const int> dimensions) const {
    Plot plot{.x = value_axis("Birth", 0.04), .y = value_axis("Death", 0.04, true)};
    plot.series.push_back({.style = kGrey, .points = {{plot.x.low, plot.x.low}, {plot.x.high, plot.x.high}}});
    for (const int dimension : dimensions) {
      const Diagram& all = pairs_[dimension];
      const bool dense = all.size() > kMostMarkers;
      if (dense) plot.series.push_back(density(dimension));
      const auto endless = std::ranges::count_if(
          all, [](const PersistencePair& pair) { return std::isinf(pair.death - pair.birth); });
      PlotSeries markers{.name = dense ? "Longest" : name_of(dimension),
                         .mark = PlotMark::markers,
                         .style = static_cast<std::size_t>(dimension)};
      for (const PersistencePair& pair : longest(all, dense ? endless + kMarkersOverDensity : all.size())) {
        markers.points.push_back({pair.birth, pair.death});
      }
      plot.series.push_back(std::move(markers));
    }
    return plot;
  }

  /// Each dimension has an equal share of the rows, and gives up those that it does not need.
  [[nodiscard]] Plot barcode() const {
    const int height = options_.height.value_or(kWideHeight) - kFrameHeight;
    const auto rows_with = [&](std::size_t most) {
      std::size_t rows = 0;
      for (const int dimension : dimensions_) rows += std::min(most, pairs_[dimension].size()) + 1;
      return rows;
    };
    std::size_t most = height / kBarPitch;
    while (most > 1 && static_cast<int>(rows_with(most)) * kBarPitch > height) --most;
    Plot plot{.x = value_axis("Threshold", 0.02, true),
              .y = {.high = static_cast<double>(rows_with(most)), .ticks = {{0, ""}}, .reversed = true}};
    double row = 0;
    for (const int dimension : dimensions_) {
      const Diagram& all = pairs_[dimension];
      PlotSeries bars{
          .name = name_of(dimension), .mark = PlotMark::bars, .style = static_cast<std::size_t>(dimension)};
      const double first = row;
      for (const PersistencePair& pair : longest(all, most)) {
        ++row;
        bars.points.insert(bars.points.end(), {{pair.birth, row}, {pair.death, row}});
      }
      if (all.size() > most)
        bars.name += ": longest " + std::to_string(most) + " of " + std::to_string(all.size());
      if (!all.empty()) plot.y.ticks.emplace_back((first + 1 + row) / 2, "H" + std::to_string(dimension));
      plot.series.push_back(std::move(bars));
      ++row;
    }
    plot.y.grid = false;
    return plot;
  }

  /// A count holds from its level until the next one that the filtration comes to.
  void add_curve(Plot& plot, PlotSeries series, std::span<const float> values, bool steps) const {
    const auto at = level_values(levels_);
    for (std::size_t i = 0; i < at.size(); ++i) {
      const bool changes = i > 0 && values[i] != values[i - 1];
      if (steps && changes)
        series.points.push_back(options_.superlevel ? PlotPoint{at[i - 1], values[i - 1]}
                                                    : PlotPoint{at[i], values[i - 1]});
      if (steps && changes && options_.superlevel) series.points.push_back({at[i - 1], values[i]});
      if (!steps || changes || i == 0 || i + 1 == at.size()) series.points.push_back({at[i], values[i]});
      plot.y.low = std::min<double>(plot.y.low, 1.05 * values[i]);
      plot.y.high = std::max<double>(plot.y.high, 1.05 * values[i]);
    }
    plot.series.push_back(std::move(series));
  }

  /// Dashes let a curve show through another that it follows.
  [[nodiscard]] Plot curves() const {
    const bool euler = options_.figure == Figure::euler;
    Plot plot{.x = value_axis("Threshold"),
              .y = {.label = euler ? "Euler number" : "Betti number", .whole = true}};
    if (euler) add_curve(plot, {.style = kBlack}, euler_curve(pairs_, levels_), true);
    for (const std::size_t dimension : euler ? std::vector<int>() : dimensions_) {
      add_curve(plot, {.name = name_of(dimension), .style = dimension * (kStylesPerDash + 1)},
                betti_curve(pairs_[static_cast<int>(dimension)], levels_), true);
    }
    return plot;
  }

  [[nodiscard]] Plot tents(int dimension) const {
    Plot plot{.x = value_axis("Threshold"),
              .y = {.label = with_unit("Height"), .high = (levels_.high - levels_.low) / 100}};
    const Grid<float> layers = landscape(pairs_[dimension], levels_, options_.vectors.depth);
    constexpr int kNamedLayers = 4;
    for (int k = 0; k < layers.height; ++k) {
      add_curve(plot,
                {.name = k < kNamedLayers ? "Layer " + std::to_string(k + 1) : "",
                 .style = k < kNamedLayers ? k : kGrey},
                {layers.row(k), static_cast<std::size_t>(layers.width)}, false);
    }
    return plot;
  }

  [[nodiscard]] Plot image(int dimension) const {
    const PersistenceImageOptions bins = image_options_for(levels_, options_.vectors);
    const Grid<float> mass = persistence_image(pairs_[dimension], bins);
    const double bin = bins.max_persistence / bins.bins, most = std::ranges::max(mass.values);
    PlotSeries series{.name = "Weight from 0 to " + significant(most, 3),
                      .mark = PlotMark::cells,
                      .style = static_cast<std::size_t>(dimension),
                      .cell = {bin, bin}};
    for (std::size_t i = 0; i < mass.size() && most > 0; ++i) {
      const auto [x, y] = mass.pixel_at(i);
      series.points.push_back({levels_.low + x * bin, y * bin});
      series.shades.push_back(mass.values[i] / most);
    }
    return {.x = value_axis("Birth"),
            .y = {.label = with_unit("Persistence"), .high = bins.max_persistence},
            .series = {series}};
  }

  const Persistence& pairs_;
  const FigureOptions& options_;
  std::vector<int> dimensions_;
  Levels levels_;
};

}  // namespace

std::optional<ValueRange> finite_range(const Persistence& pairs) {
  std::optional<ValueRange> range;
  for (int dimension = 0; dimension < 3; ++dimension) {
    for (const PersistencePair& pair : pairs[dimension]) {
      for (const double end : {pair.birth, pair.death}) {
        if (std::isfinite(end))
          range = range ? ValueRange{std::min(range->low, end), std::max(range->high, end)}
                        : ValueRange{end, end};
      }
    }
  }
  return range;
}

std::string draw_figure(const Persistence& pairs, const FigureOptions& options) {
  for (const auto& side : {options.width, options.height}) {
    require(!side || (*side >= kLeastFigureSide && *side <= kMostFigureSide),
            "a figure's width and height must be from 200 to 10000");
  }
  const std::vector<Plot> panels = Drawing(pairs, options).panels();
  const int count = static_cast<int>(panels.size());
  const bool square = options.figure == Figure::diagram || options.figure == Figure::image;
  return panels_svg(options.title.value_or(kTitles[static_cast<int>(options.figure)]), panels,
                    options.width.value_or(count > 1 ? count * kPanelWidth
                                           : square  ? kSquareWidth
                                                     : kWideWidth),
                    options.height.value_or(count > 1 ? kPanelHeight
                                            : square  ? kSquareHeight
                                                      : kWideHeight));
}

}  // namespace topoprint

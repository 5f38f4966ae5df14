#pragma once

#include <string>

#include "text/output_file.hpp"
#include "topoprint/topology/distance.hpp"

namespace topoprint {

/// Two results, dimension by dimension.
struct Comparison {
  DiagramMetric metric = DiagramMetric::bottleneck;
  double distance = 0;  ///< Of the dimensions together.
  int first_dimension = 0;
  std::vector<DiagramMatching> parts;
  bool with_steps = false;
};

/// In one dimension, or else in each that either result has.
Comparison compare_pairs(const Persistence& a, const Persistence& b, std::optional<int> dimension,
                         const DistanceOptions& options, bool with_steps, const Execution& execution);

enum class DistanceFormat { csv, json };

inline constexpr std::array<Named<DistanceFormat>, 2> kDistanceFormats{
    {{"csv", DistanceFormat::csv}, {"json", DistanceFormat::json}}};

/// As CSV, it is the steps if there are any, and else the one number.
void write_comparison(const Comparison& comparison, const Persistence& a, const Persistence& b,
                      DistanceFormat format, const Sink& sink);

void write_distances(const Grid<double>& matrix, const std::vector<std::string>& files,
                     const DistanceOptions& options, DistanceFormat format, const Sink& sink);

}  // namespace topoprint

#include "topology/distance/distance_text.hpp"

#include "base/parallel.hpp"
#include "text/csv.hpp"
#include "text/json.hpp"

namespace topoprint {
namespace {

/// The index, birth and death of one end of a step. All are empty for the diagonal.
std::string end_as_csv(const Diagram& diagram, int index) {
  if (index == kDiagonal) return ",,";
  return std::to_string(index) + "," + shortest(diagram[index].birth) + "," + shortest(diagram[index].death);
}

Json index_as_json(int index) { return index == kDiagonal ? Json() : Json(index); }

}  // namespace

Comparison compare_pairs(const Persistence& a, const Persistence& b, std::optional<int> dimension,
                         const DistanceOptions& options, bool with_steps, const Execution& execution) {
  Comparison result{
      .metric = options.metric, .first_dimension = dimension.value_or(0), .with_steps = with_steps};
  result.parts.resize(dimension ? 1 : std::max(a.dimensions, b.dimensions));
  std::vector<double> distances(result.parts.size());
  parallel_for(distances.size(), execution, "Comparing", [&](std::size_t i) {
    const int k = result.first_dimension + static_cast<int>(i);
    result.parts[i] = with_steps ? match_diagrams(a[k], b[k], options, execution)
                                 : DiagramMatching{diagram_distance(a[k], b[k], options, execution)};
    distances[i] = result.parts[i].distance;
  });
  result.distance = combine_distances(distances, options);
  return result;
}

void write_comparison(const Comparison& comparison, const Persistence& a, const Persistence& b,
                      DistanceFormat format, const Sink& sink) {
  int dimension = comparison.first_dimension;
  if (format == DistanceFormat::json) {
    Json parts = Json::array();
    for (const auto& [distance, steps] : comparison.parts) {
      Json& part = parts.emplace_back(Json{{"dim", dimension++}, {"distance", distance}});
      if (comparison.with_steps) part["matching"] = Json::array();
      for (const MatchedPairs& step : steps) {
        part["matching"].push_back(
            {{"a", index_as_json(step.a)}, {"b", index_as_json(step.b)}, {"length", step.length}});
      }
    }
    return sink(to_line({{"metric", name_in(kDiagramMetrics, comparison.metric)},
                         {"distance", comparison.distance},
                         {"dimensions", std::move(parts)}}));
  }
  if (!comparison.with_steps) return sink(shortest(comparison.distance) + "\n");
  sink("dim,a,a_birth,a_death,b,b_birth,b_death,length\n");
  for (const DiagramMatching& part : comparison.parts) {
    for (const MatchedPairs& step : part.steps) {
      sink(std::to_string(dimension) + "," + end_as_csv(a[dimension], step.a) + "," +
           end_as_csv(b[dimension], step.b) + "," + shortest(step.length) + "\n");
    }
    ++dimension;
  }
}

void write_distances(const Grid<double>& matrix, const std::vector<std::string>& files,
                     const DistanceOptions& options, DistanceFormat format, const Sink& sink) {
  if (format == DistanceFormat::json) {
    Json rows = Json::array();
    for (int y = 0; y < matrix.height; ++y)
      rows.push_back(std::vector(matrix.row(y), matrix.row(y) + matrix.width));
    return sink(to_line({{"metric", name_in(kDiagramMetrics, options.metric)},
                         {"files", files},
                         {"distances", std::move(rows)}}));
  }
  std::string line = "file";
  for (const std::string& file : files) line.append(",").append(csv_text(file));
  sink(line + "\n");
  for (int y = 0; y < matrix.height; ++y) {
    line = csv_text(files[y]);
    for (int x = 0; x < matrix.width; ++x) line.append(",").append(shortest(matrix(x, y)));
    sink(line + "\n");
  }
}

}  // namespace topoprint

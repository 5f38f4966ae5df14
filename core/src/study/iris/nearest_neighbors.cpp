#include "study/iris/nearest_neighbors.hpp"

#include <algorithm>
#include <utility>

#include "base/dense.hpp"
#include "study/iris/classes.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {

std::vector<int> classify_by_neighbors(const Grid<float>& known, std::span<const int> labels,
                                       const Grid<float>& samples, int k) {
  const int classes = count_classes(known, labels);
  require_samples(samples, known.width);
  require(k >= 1 && k <= known.height, "k must be at least 1 and at most the number of known samples");
  std::vector<int> answers;
  std::vector<std::pair<float, int>> neighbors(known.height);  // Squared distance and label.
  for (int y = 0; y < samples.height; ++y) {
    for (int i = 0; i < known.height; ++i) {
      neighbors[i] = {squared_distance(row_of(samples, y), row_of(known, i)), labels[i]};
    }
    const auto nearest = std::span(neighbors).first(k);
    std::ranges::partial_sort(neighbors, neighbors.begin() + k);
    std::vector<int> votes(classes);
    for (const auto& [distance, label] : nearest) ++votes[label];
    answers.push_back(std::ranges::max_element(nearest, {}, [&](const auto& neighbor) {
                        return votes[neighbor.second];
                      })->second);
  }
  return answers;
}

}  // namespace topoprint

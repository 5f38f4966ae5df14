#include "study/iris/nearest_neighbors.hpp"

#include <algorithm>
#include <utility>

#include "base/dense.hpp"
#include "study/iris/classes.hpp"

namespace topoprint {

std::vector<int> classify_by_nearest(const Grid<float>& known, std::span<const int> labels,
                                     const Grid<float>& samples) {
  count_classes(known, labels);
  require_samples(samples, known.width);
  std::vector<int> answers(samples.height);
  std::vector<std::pair<float, int>> neighbors(known.height);  // Squared distance and label.
  for (int y = 0; y < samples.height; ++y) {
    for (int i = 0; i < known.height; ++i)
      neighbors[i] = {squared_distance(row_of(samples, y), row_of(known, i)), labels[i]};
    answers[y] = std::ranges::min(neighbors).second;
  }
  return answers;
}

}  // namespace topoprint

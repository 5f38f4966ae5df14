#include "study/iris/classes.hpp"

#include <algorithm>
#include <set>

#include "image/resample.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {

int count_classes(const Matrix& samples, std::span<const int> labels) {
  require_samples(samples);
  require(std::ssize(labels) == samples.height, "there must be one label for each sample");
  const std::set<int> distinct(labels.begin(), labels.end());
  const auto classes = static_cast<int>(distinct.size());
  require(*distinct.begin() == 0 && *distinct.rbegin() == classes - 1,
          "labels must count from 0 and leave no number out");
  return classes;
}

Matrix with_bias_column(const Matrix& samples) {
  return crop(samples, {0, 0}, samples.width + 1, samples.height, 1.0F);
}

std::vector<int> best_classes(const Matrix& scores) {
  std::vector<int> classes(scores.height);
  for (int y = 0; y < scores.height; ++y) {
    const auto row = row_of(scores, y);
    classes[y] = static_cast<int>(std::ranges::max_element(row) - row.begin());
  }
  return classes;
}

}  // namespace topoprint

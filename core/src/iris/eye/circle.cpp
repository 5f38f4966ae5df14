#include "iris/eye/circle.hpp"

namespace topoprint {

void CircleFit::add(Point place, float weight) {
  const float distance = distance_between(place, start_.centre);
  if (weight == 0 || distance == 0) return;
  const Row row{(place.x - start_.centre.x) / distance, (place.y - start_.centre.y) / distance, 1};
  const float miss = distance - start_.radius;
  for (int k = 0; k < 3; ++k) {
    right_[k] += weight * row[k] * miss;
    for (int j = 0; j < 3; ++j) normal_[k][j] += weight * row[k] * row[j];
  }
}

Circle CircleFit::solve() const {
  // Cramer's rule, which rounds alike everywhere, as Eigen's solvers do not.
  const auto determinant = [](const Row& a, const Row& b, const Row& c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
  };
  const auto& [x, y, radius] = normal_;
  const auto step = [whole = determinant(x, y, radius)](double part) {
    return static_cast<float>(part / whole);
  };
  return {{start_.centre.x + step(determinant(right_, y, radius)),
           start_.centre.y + step(determinant(x, right_, radius))},
          start_.radius + step(determinant(x, y, right_))};
}

}  // namespace topoprint

#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace topoprint::topology {

inline constexpr double kUnreached = std::numeric_limits<double>::infinity();

/// A finite point of a diagram, with the number of pairs that lie on it.
struct Site {
  double birth = 0;
  double death = 0;
  int count = 0;
  int id = 0;  ///< Tells it from the other sites of its diagram.
};

/// How long a step of a matching is, and what it costs: (length · scale)^order.
struct StepCost {
  bool euclidean = false;
  double order = 1;
  double scale = 1;

  /// Of a step that changes birth and death by these amounts, which are not negative.
  [[nodiscard]] double length(double birth, double death) const {
    return euclidean ? std::sqrt(birth * birth + death * death) : std::max(birth, death);
  }
  [[nodiscard]] double between(const Site& a, const Site& b) const {
    return length(std::abs(a.birth - b.birth), std::abs(a.death - b.death));
  }
  [[nodiscard]] double to_diagonal(const Site& site) const {
    return std::abs(site.death - site.birth) * (euclidean ? std::numbers::sqrt2 / 2 : 0.5);
  }
  [[nodiscard]] double of(double length) const {
    const double scaled = length * scale;
    return order == 1 ? scaled : order == 2 ? scaled * scaled : std::pow(scaled, order);
  }
};

}  // namespace topoprint::topology

#pragma once

#include <vector>

#include "base/parallel.hpp"
#include "topology/distance/site.hpp"

// The solvers. Each matches the sites of one diagram, the sources, to those of another, the targets, and
// lists only the pairs that it matches: the rest go to the diagonal.
namespace topoprint::topology {

/// `count` pairs of one source that are matched to one target. Both are given by their ids.
struct Steps {
  int source = 0;
  int target = 0;
  int count = 0;
};

struct Cover {
  double length = 0;
  std::vector<Steps> steps;
};

/// The least length, from `at_least` up, within which every source has a target of its own or the diagonal.
/// With a `slack`, it may be up to 1 + `slack` times the least.
Cover cover_sources(std::vector<Site> sources, std::vector<Site> targets, const StepCost& step,
                    double at_least, double slack, const Execution& execution);

/// A matching whose summed cost is least. Some matching must cost less than `ceiling`.
std::vector<Steps> cheapest_matching(std::vector<Site> sources, std::vector<Site> targets,
                                     const StepCost& step, double ceiling, const Execution& execution);

/// A matching that costs at most `ratio` times the least, under the same condition.
std::vector<Steps> auction_matching(const std::vector<Site>& sources, const std::vector<Site>& targets,
                                    const StepCost& step, double ceiling, double ratio,
                                    const Execution& execution);

}  // namespace topoprint::topology

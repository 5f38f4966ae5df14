#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace topoprint::topology {

/// For each value, how many distinct ones are lower. `rounded` holds no NaN, and `exact` gives a number that
/// rises with the value at an index, even where two were rounded to one double.
std::vector<std::int32_t> ranks_of(std::span<const double> rounded,
                                   const std::function<std::int64_t(std::size_t)>& exact);

}  // namespace topoprint::topology

#pragma once

#include "topoprint/base/execution.hpp"

namespace topoprint {

/// Calls `work` for each index below `count`. If some throw, rethrows the error of the lowest index.
void parallel_for(std::size_t count, const Execution& execution, std::string_view stage,
                  const std::function<void(std::size_t)>& work);

}  // namespace topoprint

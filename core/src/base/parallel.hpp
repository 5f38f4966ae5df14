#pragma once

#include "topoprint/base/error.hpp"
#include "topoprint/base/execution.hpp"

namespace topoprint {

inline void stop_if_cancelled(const Execution& execution) {
  if (execution.cancelled != nullptr && *execution.cancelled) throw Error(ErrorCode::cancelled, "cancelled");
}

/// Calls `work` for each index below `count`. If some throw, rethrows the error of the lowest index.
void parallel_for(std::size_t count, const Execution& execution, std::string_view stage,
                  const std::function<void(std::size_t)>& work);

}  // namespace topoprint

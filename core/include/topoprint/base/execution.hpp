#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <string_view>

namespace topoprint {

/// How a long job runs. None of it changes the result.
struct Execution {
  unsigned threads = 0;  ///< 0 uses every core. WebAssembly always runs on one.
  /// Called after each item, never from two threads at once.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> progress;
  /// Once this is true, the job throws `cancelled` before its next item.
  const std::atomic<bool>* cancelled = nullptr;
};

}  // namespace topoprint

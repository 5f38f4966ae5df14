#include "base/parallel.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace topoprint {
namespace {

std::size_t thread_count([[maybe_unused]] const Execution& execution) {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  return execution.threads > 0 ? execution.threads : std::max(1U, std::thread::hardware_concurrency());
#endif
}

}  // namespace

void parallel_for(std::size_t count, const Execution& execution, std::string_view stage,
                  const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t done = 0;
  std::size_t failed_index = count;
  std::exception_ptr failure;

  const auto drain = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        stop_if_cancelled(execution);
        work(index);
        if (!execution.progress) continue;
        const std::scoped_lock lock(mutex);
        execution.progress(stage, ++done, count);
      } catch (...) {
        // Every lower index has already been claimed, so the lowest failure is always seen.
        next = count;
        const std::scoped_lock lock(mutex);
        if (index > failed_index) continue;
        failed_index = index;
        failure = std::current_exception();
      }
    }
  };

  std::vector<std::thread> threads;
  while (threads.size() + 1 < std::min(thread_count(execution), count)) {
    try {
      threads.emplace_back(drain);
    } catch (const std::system_error&) {
      break;  // The threads that did start finish the job.
    }
  }
  drain();
  for (auto& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace topoprint

#pragma once

#ifdef __linux__
#include <malloc.h>
#endif

#include "base/huge_pages.hpp"

namespace topoprint::cli {

/// A short run spends up to a third of its time having fresh memory mapped. So glibc starts with the limits
/// on keeping freed memory that it would reach in a long run, and the start of its heap gets huge pages.
inline void prepare_heap() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, kLargestKeptBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestKeptBlock);
  std::vector<char> untouched;
  reserve_large(untouched, kLargestKeptBlock - (1 << 20));
#endif
}

}  // namespace topoprint::cli

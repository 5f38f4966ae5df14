#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace topoprint {

/// glibc gives a larger block back to the system as soon as it is freed.
inline constexpr std::size_t kLargestKeptBlock = 32 << 20;

/// Asks for huge pages, as NumPy does. With small ones, most of the time that a large array takes goes to
/// mapping it and to translating its addresses.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

template <class T>
void reserve_large(std::vector<T>& items, std::size_t count) {
  items.reserve(count);
  prefer_huge_pages(items.data(), count * sizeof(T));
}

/// `resize`, for a vector that is empty.
template <class T>
void resize_large(std::vector<T>& items, std::size_t count) {
  reserve_large(items, count);
  items.resize(count);
}

}  // namespace topoprint

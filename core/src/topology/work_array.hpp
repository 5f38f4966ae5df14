#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace topoprint::topology {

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

/// An array with no initial values.
template <class T>
std::unique_ptr<T[]> work_array(std::size_t count) {
  auto array = std::make_unique_for_overwrite<T[]>(count);
  prefer_huge_pages(array.get(), count * sizeof(T));
  return array;
}

/// Several such arrays in one block. That is quicker for small images; and glibc keeps a block for the next
/// call if it is over half of all that was in use, where mapping it again doubles the time of 300x300 noise.
class Room {
 public:
  template <class T>
  static constexpr std::size_t bytes_for(std::size_t count) {
    return (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
  }

  /// `bytes` is the sum of `bytes_for` over all that will be taken.
  explicit Room(std::size_t bytes) : block_(work_array<std::byte>(bytes)), next_(block_.get()) {}

  template <class T>
  std::span<T> take(std::size_t count) {
    return {reinterpret_cast<T*>(std::exchange(next_, next_ + bytes_for<T>(count))), count};
  }

 private:
  static constexpr std::size_t kAlignment = 8;
  std::unique_ptr<std::byte[]> block_;
  std::byte* next_;
};

}  // namespace topoprint::topology

#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "base/huge_pages.hpp"

namespace topoprint::topology {

/// An array with no initial values.
template <class T>
std::unique_ptr<T[]> work_array(std::size_t count) {
  auto array = std::make_unique_for_overwrite<T[]>(count);
  prefer_huge_pages(array.get(), count * sizeof(T));
  return array;
}

/// glibc keeps freed memory for the next call only if one block was over half of it. Mapping it again adds a
/// third to the time of 1024x1024 noise. So this gives a block the size to outweigh the `rest` that the call
/// takes. What is never touched is never mapped.
inline std::size_t size_to_be_kept(std::size_t bytes, [[maybe_unused]] std::size_t rest) {
#ifdef __GLIBC__
  if (rest < kLargestKeptBlock) return std::max(bytes, rest);
#endif
  return bytes;
}

/// Several such arrays in one block, which is quicker for small images, and is more often kept.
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

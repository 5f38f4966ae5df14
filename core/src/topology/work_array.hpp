#pragma once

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

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace topoprint {

/// SplitMix64. The standard distributions differ between libraries; these draws are the same everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  /// One of many independent generators from a seed, so that parallel work does not depend on its order.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(Random(Random(seed).next() + stream).next()) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1.0p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, bound).
  std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>(uniform() * static_cast<double>(bound));
  }
  /// Mean 0, standard deviation 1.
  double normal();

  template <class T>
  void shuffle(std::vector<T>& values) {
    for (std::size_t i = values.size(); i > 1; --i) std::swap(values[i - 1], values[below(i)]);
  }

  /// `count` distinct numbers below `bound` (all of them, if there are fewer), in random order.
  std::vector<std::size_t> sample(std::size_t bound, std::size_t count);

 private:
  std::uint64_t state_;
};

/// A fast checksum, for seeds and for recognising content. Not cryptographic.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

template <class T>
std::uint64_t hash_values(const std::vector<T>& values, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(values)), seed);
}

}  // namespace topoprint

#include "base/random.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>

#include "base/portable_math.hpp"

namespace topoprint {

double Random::normal() {
  const double radius = std::sqrt(-2 * portable::log(1 - uniform()));
  return radius * portable::cos(2 * std::numbers::pi * uniform());
}

std::vector<std::size_t> Random::sample(std::size_t bound, std::size_t count) {
  std::vector<std::size_t> pool(bound);
  std::iota(pool.begin(), pool.end(), 0);
  count = std::min(count, bound);
  for (std::size_t i = 0; i < count; ++i) std::swap(pool[i], pool[i + below(bound - i)]);
  return {pool.begin(), pool.begin() + static_cast<std::ptrdiff_t>(count)};
}

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  std::uint64_t hash = Random(seed, bytes.size()).next();
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = Random(hash ^ word).next();
  }
  for (const std::byte byte : bytes) hash = Random(hash ^ std::to_integer<std::uint64_t>(byte)).next();
  return hash;
}

}  // namespace topoprint

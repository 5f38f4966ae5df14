#include "matching/feature_bytes.hpp"

#include <array>
#include <cstring>
#include <type_traits>

#include "base/random.hpp"

namespace topoprint {
namespace {

/// Visits the plain memory of a value in order. `length` sees each container before its content.
template <class Value>
void walk(Value& value, const auto& memory, const auto& length) {
  using Plain = std::remove_const_t<Value>;
  if constexpr (std::is_trivially_copyable_v<Plain>) {
    memory(&value, sizeof value);
  } else if constexpr (requires { Plain::fields(value); }) {
    std::apply([&](auto&... field) { (walk(field, memory, length), ...); }, Plain::fields(value));
  } else if constexpr (std::is_trivially_copyable_v<typename Plain::value_type>) {
    length(value);
    if (!value.empty()) memory(value.data(), value.size() * sizeof value[0]);
  } else {
    length(value);
    for (auto& element : value) walk(element, memory, length);
  }
}

/// Fletcher's two sums in independent lanes, hashed with the version. Every comparison in JavaScript checks a
/// seal, and hashing all the bytes would cost more than the comparison.
std::uint64_t seal_of(std::span<const std::uint8_t> content) {
  constexpr std::size_t kLanes = 8;
  std::array<std::uint32_t, kLanes> words{};
  std::array<std::uint32_t, 2 * kLanes> sums{};
  for (; content.size() >= sizeof words; content = content.subspan(sizeof words)) {
    std::memcpy(words.data(), content.data(), sizeof words);
    for (std::size_t i = 0; i < kLanes; ++i) sums[kLanes + i] += sums[i] += words[i];
  }
  const std::uint64_t version = hash_bytes(std::as_bytes(std::span(TOPOPRINT_VERSION)));
  return hash_bytes(std::as_bytes(content), hash_bytes(std::as_bytes(std::span(sums)), version));
}

void expect(bool condition) {
  require(condition, "the features are damaged or from another version; extract them again");
}

}  // namespace

std::vector<std::uint8_t> feature_bytes(const Features& features) {
  std::vector<std::uint8_t> bytes;
  const auto write = [&](const void* data, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    bytes.insert(bytes.end(), first, first + size);
  };
  walk(features, write, [&](const auto& container) {
    const auto length = static_cast<std::uint32_t>(container.size());
    write(&length, sizeof length);
  });
  const std::uint64_t seal = seal_of(bytes);
  write(&seal, sizeof seal);
  return bytes;
}

Features parse_feature_bytes(std::span<const std::uint8_t> bytes) {
  std::uint64_t seal = 0;
  expect(bytes.size() > sizeof seal);
  std::memcpy(&seal, bytes.last(sizeof seal).data(), sizeof seal);
  bytes = bytes.first(bytes.size() - sizeof seal);
  expect(seal == seal_of(bytes));

  const auto read = [&](void* data, std::size_t size) {
    expect(size <= bytes.size());
    std::memcpy(data, bytes.data(), size);
    bytes = bytes.subspan(size);
  };
  Features features;
  walk(features, read, [&](auto& container) {
    std::uint32_t length = 0;
    read(&length, sizeof length);
    expect(length <= bytes.size());
    container.resize(length);
  });
  return features;
}

}  // namespace topoprint

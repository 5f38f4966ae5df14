#pragma once

#include <cstring>

#include "base/random.hpp"
#include "files.hpp"
#include "support/data.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::test {

using Gray8 = Grid<std::uint8_t>;

inline Image gray8(std::initializer_list<std::initializer_list<std::uint8_t>> rows) { return grid_of(rows); }
inline Gray8 decode_gray8(const Bytes& file) { return std::get<Gray8>(decode_image(file)); }

/// By default, its sides fit neither strips nor tiles.
inline Gray8 random_picture(int width = 37, int height = 21) {
  Gray8 picture(width, height);
  Random random(1);
  for (auto& value : picture.values) value = random.below(256);
  return picture;
}

template <class T>
Bytes native_bytes(const std::vector<T>& values) {
  Bytes bytes(values.size() * sizeof(T));
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

inline int largest_difference(const Gray8& a, const Gray8& b) {
  if (a.width != b.width || a.height != b.height) return 255;
  return std::ranges::max(map_pixels([](int p, int q) { return std::abs(p - q); }, a, b).values);
}

inline void expect_refusal(
    const Bytes& file, ErrorCode code, std::string_view words,
    void (*decode)(const Bytes&) = [](const Bytes& bytes) { decode_image(bytes); }) {
  const auto error = error_of([&] { decode(file); });
  ASSERT_TRUE(error) << words;
  EXPECT_EQ(error->code(), code) << error->what();
  EXPECT_NE(std::string_view(error->what()).find(words), std::string_view::npos) << error->what();
}

inline void expect_array_refusal(const Bytes& file, ErrorCode code, std::string_view words) {
  expect_refusal(file, code, words, [](const Bytes& bytes) { decode_array(bytes); });
}

inline Bytes cut(Bytes file, std::size_t size) {
  file.resize(size);
  return file;
}

}  // namespace topoprint::test

#include "base/crc32.hpp"

#include <array>
#include <utility>

namespace topoprint {

std::uint32_t crc32(std::span<const std::uint8_t> bytes) {
  // Table k holds the checksums of a byte with k zeros after it, so that eight bytes are taken at a time.
  static const auto tables = [] {
    std::array<std::array<std::uint32_t, 256>, 8> all{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      for (std::uint32_t crc = byte; auto& table : all) {
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * 0xedb88320);
        table[byte] = crc;
      }
    }
    return all;
  }();
  std::uint32_t crc = ~0U;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    const std::uint64_t before = std::exchange(crc, 0);
    for (int i = 7; i >= 0; --i) crc ^= tables[7 - i][(before >> 8 * i ^ bytes[i]) & 0xff];
  }
  for (const std::uint8_t byte : bytes) crc = (crc >> 8) ^ tables[0][(crc ^ byte) & 0xff];
  return ~crc;
}

}  // namespace topoprint

#include "store/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/huge_pages.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint::store {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPipeChunk = 1 << 16;  // Pipes have no size, so they are read until they end.

/// Windows saves text so as "Unicode", and PowerShell does by default.
std::string from_utf16(const std::vector<std::uint8_t>& bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
    units += static_cast<char16_t>(big_endian ? bytes[i] << 8 | bytes[i + 1] : bytes[i + 1] << 8 | bytes[i]);
  try {
    return fs::path(units).string();  // The standard library's one conversion that is not deprecated.
  } catch (const std::system_error&) {
    throw Error(ErrorCode::corrupt_file, "the file is damaged UTF-16; save it as UTF-8 text");
  }
}

}  // namespace

std::vector<std::uint8_t> read_start(const fs::path& path, std::size_t most) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) throw Error(ErrorCode::io, std::string("cannot open: ") + std::strerror(errno));
  std::error_code no_size;
  const auto size = fs::file_size(path, no_size);
  std::vector<std::uint8_t> bytes;
  if (!no_size) reserve_large(bytes, std::min<std::uintmax_t>(most, size + 1));
  for (std::size_t chunk = no_size ? kPipeChunk : size + 1; bytes.size() < most && std::feof(file.get()) == 0;
       chunk = kPipeChunk) {
    const std::size_t before = bytes.size();
    bytes.resize(std::min(most, before + chunk));
    bytes.resize(before + std::fread(bytes.data() + before, 1, bytes.size() - before, file.get()));
    if (std::ferror(file.get()) != 0)
      throw Error(ErrorCode::io, std::string("cannot read: ") + std::strerror(errno));
  }
  return bytes;
}

std::vector<std::uint8_t> read_file(const fs::path& path, std::size_t limit) {
  const Error too_large(ErrorCode::limit_exceeded,
                        "the file is larger than the limit of " + std::to_string(limit >> 20) + " MiB");
  std::error_code no_size;
  if (fs::file_size(path, no_size) > limit && !no_size) throw Error(too_large);
  auto bytes = read_start(path, limit);
  if (no_size && bytes.size() == limit) throw Error(too_large);
  return bytes;
}

std::string text_of(const std::vector<std::uint8_t>& bytes) {
  const int mark = bytes.size() < 2 ? 0 : bytes[0] << 8 | bytes[1];
  if (mark == 0xfffe || mark == 0xfeff) return from_utf16(bytes, mark == 0xfeff);
  return {bytes.begin(), bytes.end()};
}

std::string read_text(const fs::path& path, std::size_t limit) { return text_of(read_file(path, limit)); }

}  // namespace topoprint::store

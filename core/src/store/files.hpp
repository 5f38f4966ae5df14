#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/limits.hpp"

/// Reading files, for the tool and for Python. Their errors leave it to `naming` to say which file failed.
namespace topoprint::store {

std::vector<std::uint8_t> read_start(const std::filesystem::path& path, std::size_t most);
std::vector<std::uint8_t> read_file(const std::filesystem::path& path,
                                    std::size_t limit = limits::kFileBytes);

/// UTF-16 with a byte order mark becomes UTF-8, and anything else stays as it is.
std::string text_of(const std::vector<std::uint8_t>& bytes);
std::string read_text(const std::filesystem::path& path, std::size_t limit = limits::kTextFileBytes);

}  // namespace topoprint::store

#pragma once

#include <cstdint>
#include <span>
#include <string_view>

/// Which files in a folder are images or templates. Paths are relative, with "/" between folders.
namespace topoprint {

bool has_image_extension(std::string_view path);

/// How much of a file `is_stray` needs.
inline constexpr std::size_t kStrayHeadBytes = 1024;

/// Whether a file is to be ignored: a hidden one, or one that is an image by neither its extension nor its
/// first bytes.
bool is_stray(std::string_view path, std::span<const std::uint8_t> head);

}  // namespace topoprint

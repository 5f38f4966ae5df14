#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "study/dataset.hpp"

namespace topoprint {

/// How much of a file `is_stray` needs.
inline constexpr std::size_t kStrayHeadBytes = 1024;

bool has_image_extension(std::string_view path);

/// Whether a file in a data folder is to be ignored: a hidden one, or one that is an image by neither its
/// extension nor its first bytes. Paths are relative, with "/" between folders.
bool is_stray(std::string_view path, std::span<const std::uint8_t> head);

/// A file's identity is its name before the last `_<number>` (a `_bin` suffix aside), or its folder if the
/// files lie in more than one.
std::vector<LabelledFile> label_files(std::span<const std::string> paths);

/// The files whose identities are whole numbers in a range, written as "113-224".
std::vector<LabelledFile> select_identities(std::vector<LabelledFile> files, std::string_view range);

}  // namespace topoprint

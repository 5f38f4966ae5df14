#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// What an output may be called, and what it may replace. Every file that the tool writes is checked here.
namespace topoprint::cli {

/// Records a file that this run reads, under any path or link. The readers in input.hpp call it.
void note_input(const std::filesystem::path& path);
bool is_input(const std::filesystem::path& path);

/// In lower case, with no dot.
std::string extension_of(const std::filesystem::path& path);

/// Whether the extension promises a format, as ".png" does and ".out" does not.
bool names_a_format(const std::filesystem::path& path);

/// Why nothing may be written to this path, if that can be told before the content is known.
std::optional<std::string> objection_to(const std::filesystem::path& path);

/// Why this finished file may not be moved there.
std::optional<std::string> objection_to(const std::filesystem::path& path,
                                        const std::filesystem::path& draft);

}  // namespace topoprint::cli

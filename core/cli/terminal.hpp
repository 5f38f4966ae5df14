#pragma once

#include <string>
#include <string_view>

#include "base/parallel.hpp"

namespace topoprint::cli {

/// To standard output. Throws `io` if it cannot be written; a closed pipe is no error.
void print(std::string_view text);
void finish_printing();

/// One line on standard error, after the tool's name. Control characters become "?".
void warn(std::string_view message);

/// "1 image" or "2 images".
std::string counted(std::size_t count, const std::string& noun);

/// Shows progress if standard error is a terminal. With 0 threads, uses every core.
Execution execution_with_progress(int threads);

}  // namespace topoprint::cli

#pragma once

#include <string_view>

/// Files under datasets/ that the build compiles in, so that the library needs none at run time.
namespace topoprint::embedded {

std::string_view model();
std::string_view paper_folds();
std::string_view paper_results();

}  // namespace topoprint::embedded

#pragma once

#include <string_view>

#include "study/protocol.hpp"

namespace topoprint {

/// Reads columns headed "identity" and "fold", as a spreadsheet saves them: see docs/inputs.md.
Folds parse_folds(std::string_view csv);

}  // namespace topoprint

#pragma once

#include <string_view>

#include "study/protocol.hpp"
#include "text/csv_reader.hpp"

namespace topoprint {

/// Reads columns headed "identity" and "fold", as a spreadsheet saves them: see docs/inputs.md.
Folds parse_folds(std::string_view csv);

int read_fold(const CsvReader& table, CsvReader::Column column);

}  // namespace topoprint

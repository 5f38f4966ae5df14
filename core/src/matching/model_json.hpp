#pragma once

#include "matching/model_data.hpp"
#include "text/json.hpp"

namespace topoprint {

/// As a model holds it, and a benchmark's summary.
Json to_json(const ScoreHistogram& histogram);

}  // namespace topoprint

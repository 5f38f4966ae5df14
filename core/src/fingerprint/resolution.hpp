#pragma once

#include <optional>

#include "topoprint/base/error.hpp"

namespace topoprint {

inline constexpr double kUsualDpi = 500;

/// Refuses a resolution that no scanner has.
inline void check_dpi(std::optional<double> dpi) {
  require(!dpi || (*dpi >= 100 && *dpi <= 5000), "dpi must be a number from 100 to 5000");
}

}  // namespace topoprint

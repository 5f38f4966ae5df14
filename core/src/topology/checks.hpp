#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include "base/limits.hpp"
#include "topoprint/base/error.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint {

inline void require_at_most(std::uint64_t count, std::size_t limit, const char* what) {
  if (count <= limit) return;
  throw Error(ErrorCode::limit_exceeded,
              std::to_string(count) + " " + what + " are over the limit of " + std::to_string(limit));
}

inline void check_diagram(const Diagram& diagram) {
  for (const auto& pair : diagram) {
    require(!std::isnan(pair.death - pair.birth),
            "a diagram's births and deaths must not be NaN, nor both of one pair the same infinity");
  }
}

}  // namespace topoprint

#pragma once

#include <cstddef>
#include <string>

#include "fingerprint/paper/hong.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {

[[noreturn]] inline void throw_no_fingerprint(const char* cause) {
  throw Error(ErrorCode::no_fingerprint, std::string("no fingerprint found: ") + cause);
}

template <class T>
bool has_size(const Grid<T>& grid, int width, int height) {
  return grid.width == width && grid.height == height &&
         grid.size() == static_cast<std::size_t>(width) * height;
}

inline void require_same_size(const HongRegion& region, const HongOrientation& orientation) {
  const auto fits = [&](const auto& grid) { return has_size(grid, region.mask.width, region.mask.height); };
  require(fits(region.mask) && fits(region.normalized) && fits(orientation.cosine) && fits(orientation.sine),
          "the region and the orientation must have the same size");
}

}  // namespace topoprint

#pragma once

#include <cstdint>

#include "iris/euler_code.hpp"

namespace topoprint {

/// A code is aligned in sectors of 20°.
inline constexpr int kEulerSectors = 18;
inline constexpr int kSectorColumns = kEulerColumns / kEulerSectors;
inline constexpr int kEulerTurns = 2 * EulerCode::kGreatestTurn + 1;
inline constexpr int kEulerRises = 2 * EulerCode::kGreatestRise + 1;

/// The dot products of a sector of `a` with the parts of `b` that lie further round and further out.
/// `products` takes `kEulerRises` rows, `stride` apart, of `kEulerTurns` values.
void shifted_products(const EulerCode& a, const EulerCode& b, int sector, std::int32_t* products, int stride);

}  // namespace topoprint

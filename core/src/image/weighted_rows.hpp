#pragma once

#include <span>

namespace topoprint {

/// out[x] = Σ weights[k] · rows[k][x], for x below `width`: the inner loop of filtering and resizing.
/// It fuses no multiply with its add, so it gives the same bits on every processor.
void sum_weighted_rows(const float* const* rows, std::span<const float> weights, int width, float* out);

}  // namespace topoprint

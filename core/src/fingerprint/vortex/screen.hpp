#pragma once

#include <cstddef>

#include "topoprint/fingerprint/vortex/print.hpp"

namespace topoprint {

/// A cheap likeness, 0 or more, that only serves to choose which candidates to compare in full.
float screen_vortex_prints(const VortexPrint& probe, const VortexPrint& candidate);

/// How many of the best screened candidates to compare in full. Never more than the gallery holds.
std::size_t vortex_shortlist_size(std::size_t gallery_size);

}  // namespace topoprint

#pragma once

#include "topology/plane/links.hpp"

namespace topoprint::topology {

/// H0 and H1 of an image with no NaN. Infinity is a value like any other here. The image is swept in bands of
/// at least `band_rows`, which changes only the time taken.
Persistence plane_persistence(const Plane& plane, const PersistenceOptions& options,
                              const Execution& execution, std::optional<int> band_rows = {});

}  // namespace topoprint::topology

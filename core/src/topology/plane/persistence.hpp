#pragma once

#include "topology/plane/links.hpp"

namespace topoprint::topology {

/// H0 and H1 of an image with no NaN. Infinity is a value like any other here.
Persistence plane_persistence(const Plane& plane, const PersistenceOptions& options,
                              const Execution& execution);

}  // namespace topoprint::topology

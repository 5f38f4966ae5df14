#pragma once

#include "topology/entry_order.hpp"
#include "topoprint/topology/persistence.hpp"

namespace topoprint::topology {

/// H0, H1 and H2 of a volume with no NaN and no side of 1. Infinity is a value like any other here.
Persistence volume_persistence(const OrderedValues& values, const ArrayShape& shape,
                               const PersistenceOptions& options);

}  // namespace topoprint::topology

#pragma once

#include <cstddef>
#include <optional>

#include "topoprint/topology/persistence.hpp"

namespace topoprint {

/// The pixels that a pair stands for. In dimension 0 that is the component just before it dies (the whole
/// image, if it never does); in dimension 1, the hole that the loop surrounds at its birth.
/// With a `level` at which the pair is alive, it is the component or the hole as it is there.
/// The pair must come from this image and these options. Volumes, and loops around masked pixels, are
/// refused.
Mask pair_region(const ArrayView& image, const PersistenceOptions& options, int dimension,
                 const PersistencePair& pair, std::optional<double> level = {});

/// The index in `diagram` of the pair whose component (dimension 0) or hole (dimension 1) holds the pixel
/// at this level, if one does. The diagram must come from this image and these options.
std::optional<std::size_t> pair_at(const ArrayView& image, const PersistenceOptions& options, int dimension,
                                   const Diagram& diagram, Pixel pixel, double level);

}  // namespace topoprint

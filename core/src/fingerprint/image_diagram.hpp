#pragma once

#include <optional>

#include "topology/diagram_text.hpp"
#include "topoprint/topology/filtration.hpp"
#include "topoprint/topology/persistence.hpp"

/// From any array to its diagram, as the fronts offer it. It joins topology with fingerprint enhancement.
namespace topoprint {

struct FiltrationOptions {
  Filtration filtration = Filtration::gray;
  std::optional<double> threshold;  ///< Ridges are the pixels at or below it. Unset: Otsu's.
  bool enhance = false;             ///< Take the enhanced fingerprint ridges instead.
};

/// The ridges of a fingerprint, brought to 500 dpi.
Mask enhance_print(const Image& image, std::optional<double> dpi = {});

/// The values to filter, or nothing where they are the array's own.
std::optional<Array> filtration_of(const ArrayView& array, const FiltrationOptions& options,
                                   const std::optional<ArrayView>& mask = {});

Persistence persistence_of(const ArrayView& array, const FiltrationOptions& filtration,
                           const PersistenceOptions& options, const Execution& execution = {.threads = 1});

/// The same, with what it takes to write and draw the pairs.
ImageDiagram diagram_of(const ArrayView& array, const FiltrationOptions& filtration,
                        const PersistenceOptions& options, const Execution& execution = {.threads = 1});

}  // namespace topoprint

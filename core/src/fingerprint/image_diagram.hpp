#pragma once

#include <optional>

#include "topology/diagram_text.hpp"
#include "topoprint/topology/filtration.hpp"
#include "topoprint/topology/persistence.hpp"

/// From any image to its diagram, as the fronts offer it. It joins topology with fingerprint enhancement.
namespace topoprint {

struct FiltrationOptions {
  Filtration filtration = Filtration::gray;
  std::optional<double> threshold;  ///< Ridges are the pixels at or below it. Unset: Otsu's.
  bool enhance = false;             ///< Take the enhanced fingerprint ridges instead.
};

/// The ridges of a fingerprint, brought to 500 dpi.
Mask enhance_print(const Image& image, std::optional<double> dpi = {});

Image filtration_of(Image image, const FiltrationOptions& options);

ImageDiagram diagram_of(Image image, const FiltrationOptions& filtration, const PersistenceOptions& options);

}  // namespace topoprint

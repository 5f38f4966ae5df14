#pragma once

#include <optional>

#include "topoprint/topology/persistence.hpp"

namespace topoprint {

/// Which value each pixel enters at.
enum class Filtration {
  gray,    ///< Its own.
  ridge,   ///< Its distance to the nearest ridge pixel.
  valley,  ///< Its distance to the nearest pixel that is not ridge.
};

inline constexpr std::array<Named<Filtration>, 3> kFiltrations{
    {{"gray", Filtration::gray}, {"ridge", Filtration::ridge}, {"valley", Filtration::valley}}};

/// Ridges are the pixels at or below the threshold, Otsu's by default; `gray` ignores it.
/// Throws `invalid_argument` if there is no pixel to measure the distance to.
Image filtration_values(const Image& image, Filtration filtration, std::optional<double> threshold = {});

/// The same from given ridges, which `gray` draws as 0 on 255.
Image filtration_values(const Mask& ridges, Filtration filtration);

}  // namespace topoprint

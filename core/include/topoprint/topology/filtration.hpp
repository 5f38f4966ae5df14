#pragma once

#include <optional>

#include "topoprint/topology/persistence.hpp"

namespace topoprint {

/// Which value each pixel enters at.
enum class Filtration {
  gray,             ///< Its own.
  ridge,            ///< Its distance to the nearest ridge pixel.
  valley,           ///< Its distance to the nearest pixel that is not ridge.
  signed_distance,  ///< `ridge` minus `valley`: negative inside the ridges.
};

inline constexpr std::array<Named<Filtration>, 4> kFiltrations{{{"gray", Filtration::gray},
                                                                {"ridge", Filtration::ridge},
                                                                {"valley", Filtration::valley},
                                                                {"signed", Filtration::signed_distance}}};

/// Ridges are the pixels at or below the threshold, Otsu's by default; `gray` ignores it.
/// Throws `invalid_argument` if there is no pixel to measure the distance to.
Image filtration_values(const Image& image, Filtration filtration, std::optional<double> threshold = {});

/// The same from given ridges, which `gray` draws as 0 on 255.
Image filtration_values(const Mask& ridges, Filtration filtration);

/// The same distances for any array, as floats. A cell that is masked or infinite is neither ridge nor
/// valley, and an infinite one stays so.
Array distance_filtration(const ArrayView& array, Filtration filtration, std::optional<double> threshold = {},
                          const std::optional<ArrayView>& mask = {});

}  // namespace topoprint

#include "fingerprint/vortex/skin.hpp"

#include "fingerprint/vortex/descriptors.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint::vortex {

Skin::Skin(const VortexPrint& source, bool robustness_weights) : print(source) {
  constexpr const char* kMessage = "a vortex print must come unchanged from extract_vortex_print";
  const auto positive = [](float value) { return value > 1e-3F && value < 1e6F; };
  require(std::min(print.wave.width, print.wave.height) > 0 &&
              std::max(print.wave.width, print.wave.height) <= kLargestWindow &&
              print.wave.size() == std::size_t{1} * print.wave.width * print.wave.height &&
              print.vortices.size() <= kMostVortices &&
              print.descriptors.size() == size_of_descriptors(print) && positive(print.scale) &&
              positive(print.period) && positive(print.dpi) && positive(print.wave_placement.step),
          kMessage);
  // Working pixels are a fixed share of a ridge, so both rulers are near 1.
  for (const Ruler ruler : kRulers) require(unit_of(ruler) > 0.1F && unit_of(ruler) < 10, kMessage);
  marks.reserve(print.vortices.size());
  for (const Vortex& vortex : print.vortices) {
    const Point place = kCoarseStep * print.wave_placement.to_grid({vortex.x, vortex.y});
    require(place.x > -2 * kCoarseStep && place.y > -2 * kCoarseStep && place.x < extent().x + kCoarseStep &&
                place.y < extent().y + kCoarseStep && std::abs(vortex.direction) <= kTurn &&
                vortex.weight >= 0 && vortex.weight <= 1,
            kMessage);
    marks.push_back({.place = place,
                     .direction = compass()[compass_steps(vortex.direction) & 511],
                     .weight = robustness_weights ? vortex.weight : 1});
  }
}

}  // namespace topoprint::vortex

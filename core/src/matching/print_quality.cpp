#include "matching/print_quality.hpp"

#include "matching/vortex_methods.hpp"

namespace topoprint {

float clear_area(const VortexPrint& print) {
  int total = 0;
  for (const WaveSample& sample : print.wave.values) total += sample.quality;
  const float cell = print.wave_placement.step / print.period;
  return static_cast<float>(total) / 255 * cell * cell;
}

Quality assess_print(const Features& features, const ModelData&) {
  return {features.capture.kind, std::min(100, static_cast<int>(clear_area(vortex_print(features)) / 8)), ""};
}

}  // namespace topoprint

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "fingerprint/vortex/extraction.hpp"

/// A print as a comparison sees it. Places are in working pixels from the first cell of its wave.
namespace topoprint::vortex {

/// A vortex, ready for geometry.
struct Mark {
  Point place;
  Point direction;  ///< A unit vector.
  float weight = 0;
};

/// What sizes are measured by. Resolution is the better ruler, because the mean period depends on the part of
/// the finger that an image shows. The period serves where an image was enlarged or reduced without notice.
enum class Ruler { resolution, period };
inline constexpr std::array<Ruler, 2> kRulers{Ruler::resolution, Ruler::period};

/// A print in the coordinates of a comparison.
struct Skin {
  /// Throws if the print's parts do not belong together.
  Skin(const VortexPrint& source, bool robustness_weights);

  /// The nearest sample, or one of no quality beyond the wave.
  [[nodiscard]] WaveSample sample_at(Point place) const {
    const Pixel cell = cell_at(place);
    return print.wave.contains(cell.x, cell.y) ? print.wave(cell.x, cell.y) : WaveSample{};
  }
  static Pixel cell_at(Point place) {
    return {nearest(place.x / kCoarseStep), nearest(place.y / kCoarseStep)};
  }
  [[nodiscard]] Point extent() const { return kCoarseStep * point_at(print.wave.width, print.wave.height); }

  /// Working pixels in one unit of a ruler. By either, typical ridges are kWorkingPeriod units apart.
  [[nodiscard]] float unit_of(Ruler ruler) const {
    const float period = ruler == Ruler::period ? print.period : kTypicalPeriod * print.dpi / kAssumedDpi;
    return period * print.scale / kWorkingPeriod;
  }

  const VortexPrint& print;
  std::vector<Mark> marks;
};

/// The wave of a print at any place: the nearest sample, its phase carried on to the place itself.
inline WaveSample wave_at(const Grid<WaveSample>& wave, Point place, const Compass& points) {
  const Pixel cell = Skin::cell_at(place);
  if (!wave.contains(cell.x, cell.y)) return {};
  WaveSample sample = wave(cell.x, cell.y);
  const float ahead = inner(place - kCoarseStep * point_at(cell.x, cell.y), points[sample.normal]);
  sample.phase =
      static_cast<std::uint8_t>(sample.phase + nearest(ahead * static_cast<float>(sample.frequency)));
  return sample;
}

/// In 256ths of a turn, along the normal `there`. `ridge` is the tangent `here`, carried over to there.
inline int phase_lead(WaveSample here, Point ridge, WaveSample there, const Compass& points) {
  return (cross(points[there.normal], ridge) < 0 ? -here.phase : here.phase) - there.phase;
}

}  // namespace topoprint::vortex

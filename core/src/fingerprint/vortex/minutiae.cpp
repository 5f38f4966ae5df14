#include "fingerprint/vortex/minutiae.hpp"

#include <algorithm>

#include "fingerprint/vortex/skin.hpp"

namespace topoprint {
namespace {

using namespace vortex;

/// Vortices below this weight are mostly pairs made by noise, which other systems would have removed.
constexpr float kLeastWeight = 0.1F;
constexpr int kLargestIsoPlace = (1 << 14) - 1;

struct Minutia {
  Pixel place;
  float turns = 0;  ///< Anticlockwise on a screen from the x axis, along the ending ridge or into the fork.
  bool is_ending = false;
  int quality = 0;  ///< 1 to 100.

  /// In whole parts of a turn.
  [[nodiscard]] int angle(int parts, float added_turns = 0) const {
    return (nearest((turns + added_turns) * static_cast<float>(parts)) + 2 * parts) % parts;
  }
};

std::vector<Minutia> minutiae_of(const MinutiaeSource& source) {
  expect_sound_template(source.width > 0 && source.height > 0);
  const Skin skin(source.print, true);
  std::vector<Minutia> minutiae;
  for (std::size_t i = 0; i < skin.marks.size(); ++i) {
    const Vortex& vortex = source.print.vortices[i];
    if (vortex.weight < kLeastWeight) continue;
    // One ridge ahead lies the wavefront that the vortex adds. If that is dark, a ridge ends here.
    const Point ahead = skin.marks[i].place + kWorkingPeriod * skin.marks[i].direction;
    const WaveSample added = wave_at(source.print.wave, ahead, compass());
    minutiae.push_back({.place = {std::clamp(nearest(vortex.x), 0, source.width - 1),
                                  std::clamp(nearest(vortex.y), 0, source.height - 1)},
                        .turns = -vortex.direction / kTurn,
                        .is_ending = compass()[2 * added.phase].x < 0,
                        .quality = nearest(100 * vortex.weight)});
  }
  return minutiae;
}

}  // namespace

Bytes iso_minutiae(const MinutiaeSource& source) {
  require(std::max(source.width, source.height) <= kLargestIsoPlace,
          "an ISO record holds places up to 16383 pixels; crop the image");
  const auto minutiae = minutiae_of(source);
  Bytes record{'F', 'M', 'R', 0, ' ', '2', '0', 0};
  const auto put = [&](int bytes, std::size_t value) {
    while (bytes-- > 0) record.push_back(static_cast<std::uint8_t>(value >> 8 * bytes));
  };
  constexpr std::size_t kFixedBytes = 30;
  constexpr std::size_t kMinutiaBytes = 6;
  const int per_centimetre = nearest(source.print.dpi / 2.54F);
  put(4, kFixedBytes + kMinutiaBytes * minutiae.size());
  put(2, 0);  // The sensor is unknown.
  for (const int value : {source.width, source.height, per_centimetre, per_centimetre}) put(2, value);
  put(1, 1);  // One view,
  put(3, 0);  // a reserved byte, an unknown finger, and a plain live scan.
  put(1, source.quality);
  put(1, minutiae.size());
  for (const Minutia& minutia : minutiae) {
    put(2, (minutia.is_ending ? 1 : 2) << 14 | minutia.place.x);
    put(2, minutia.place.y);
    put(1, minutia.angle(256));
    put(1, minutia.quality);
  }
  put(2, 0);  // No extended data.
  return record;
}

Bytes xyt_minutiae(const MinutiaeSource& source) {
  std::string text;
  // NBIS counts y from the bottom, and points away from the ridge that ends.
  for (const Minutia& minutia : minutiae_of(source)) {
    for (const int value : {minutia.place.x, source.height - minutia.place.y, minutia.angle(360, 0.5F)})
      text += std::to_string(value) + " ";
    text += std::to_string(minutia.quality) + "\n";
  }
  return {text.begin(), text.end()};
}

}  // namespace topoprint

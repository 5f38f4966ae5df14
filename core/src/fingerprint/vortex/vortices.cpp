#include <numeric>

#include "fingerprint/vortex/extraction.hpp"

namespace topoprint::vortex {
namespace {

/// Every ridge ends at the edge of the print, so vortices are trusted only from the one depth to the other.
constexpr float kShallowDepth = 3.0F;
constexpr float kSafeDepth = 9.0F;
/// Noise makes pairs up to the first robustness; the second is safe from it.
constexpr float kFragile = 0.05F;
constexpr float kRobust = 0.45F;
constexpr float kLeastWeight = 0.06F;
/// The merge tree is built at this many levels of amplitude, up to kHighestLevel.
constexpr int kLevels = 64;
constexpr float kHighestLevel = 0.8F;
/// The cosine of the largest turn of the normal across a square in which a winding has a meaning.
constexpr float kLeastNormalCosine = 0.8F;
/// Two vortices oppose if the cosine between their directions is below this.
constexpr float kOpposingCosine = -0.3F;
/// Keeps a pixel that lies on the zero from having infinite weight in its place.
constexpr float kAmplitudeFloor = 0.01F;
/// The trust in a vortex, by the quality around it.
constexpr Ramp kQualityTrust{-0.05F, 0.8F};

/// The vortex in the square of four pixels whose top left is (x, y), if the phase winds around it.
std::optional<Vortex> vortex_in_square(const RidgeField& field, int x, int y) {
  constexpr std::array<Pixel, 4> kLoop{{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  const float normal = field.normal(x, y);
  float winding = 0;
  float previous = field.phase(x, y);
  for (const Pixel corner : kLoop) {
    const float phase = field.phase_along(normal, x + corner.x, y + corner.y);
    winding += wrapped(phase - std::exchange(previous, phase));
  }
  if (std::abs(winding) < kPi) return std::nullopt;

  Point moment;
  float mass = 0;
  for (const Pixel corner : kLoop) {
    // At a core or a delta the normal itself turns, and a winding means nothing.
    if (std::abs(portable::cos(field.normal(x + corner.x, y + corner.y) - normal)) < kLeastNormalCosine)
      return std::nullopt;
    const float nearness = 1 / (field.amplitude(x + corner.x, y + corner.y) + kAmplitudeFloor);
    moment += nearness * point_at(x + corner.x, y + corner.y);
    mass += nearness;
  }
  return Vortex{.x = moment.x / mass,
                .y = moment.y / mass,
                .direction = wrapped(normal - std::copysign(kPi / 2, winding)),
                .robustness = 1};
}

int level_of(float amplitude) {
  return static_cast<int>(std::min(amplitude / kHighestLevel, 1.0F) * kLevels);
}

/// The components of a sublevel set of the amplitude, each with its vortices that are not yet cancelled.
class Basins {
 public:
  Basins(const Grid<float>& amplitude, std::vector<Vortex>& vortices)
      : vortices_(vortices),
        parent_(amplitude.size(), kDry),
        list_of_(amplitude.size(), kNone),
        lists_(vortices.size()) {
    for (int i = 0; i < static_cast<int>(vortices.size()); ++i) {
      int& list = list_of_[nearest(vortices[i].y) * amplitude.width + nearest(vortices[i].x)];
      if (list == kNone) list = i;
      add(list, i, 0);
    }
  }

  void flood(int pixel) { parent_[pixel] = pixel; }

  void join(int pixel, int neighbour, float level) {
    if (parent_[neighbour] == kDry) return;
    const int from = root_of(pixel);
    const int into = root_of(neighbour);
    if (from == into) return;
    parent_[from] = into;
    if (list_of_[into] == kNone) {
      list_of_[into] = list_of_[from];
    } else if (list_of_[from] != kNone) {
      for (const int vortex : lists_[list_of_[from]]) add(list_of_[into], vortex, level);
    }
  }

 private:
  static constexpr int kDry = -1;
  static constexpr int kNone = -1;

  int root_of(int pixel) {
    while (parent_[pixel] != pixel) pixel = parent_[pixel] = parent_[parent_[pixel]];
    return pixel;
  }

  /// The vortex cancels with an opposing one in the list, or else joins the list.
  void add(int list, int vortex, float level) {
    auto& members = lists_[list];
    const auto opposing = std::ranges::find_if(members, [&](int member) {
      return portable::cos(vortices_[member].direction - vortices_[vortex].direction) < kOpposingCosine;
    });
    if (opposing == members.end()) {
      members.push_back(vortex);
      return;
    }
    vortices_[vortex].robustness = vortices_[*opposing].robustness = level;
    members.erase(opposing);
  }

  std::vector<Vortex>& vortices_;
  std::vector<int> parent_;
  std::vector<int> list_of_;
  std::vector<std::vector<int>> lists_;
};

/// Lowers each vortex's robustness to the amplitude at which its basin meets that of an opposing one.
void measure_robustness(const RidgeField& field, const Foreground& foreground,
                        std::vector<Vortex>& vortices) {
  const Grid<float>& amplitude = field.amplitude;
  std::array<std::vector<int>, kLevels> pixels_at;
  for (int y = 1; y + 1 < amplitude.height; ++y) {
    for (int x = 1; x + 1 < amplitude.width; ++x) {
      const int level = level_of(amplitude(x, y));
      if (level < kLevels && foreground.depth(x / kCoarseStep, y / kCoarseStep) > 0) {
        pixels_at[level].push_back(y * amplitude.width + x);
      }
    }
  }
  Basins basins(amplitude, vortices);
  for (const auto& pixels : pixels_at) {
    for (const int pixel : pixels) {
      basins.flood(pixel);
      for (const int step : {-1, 1, -amplitude.width, amplitude.width}) {
        basins.join(pixel, pixel + step, amplitude.values[pixel]);
      }
    }
  }
}

}  // namespace

std::vector<Vortex> find_vortices(const RidgeField& field, const Foreground& foreground) {
  std::vector<Vortex> vortices;
  for (int y = 0; y + 1 < field.phase.height; ++y) {
    for (int x = 0; x + 1 < field.phase.width; ++x) {
      // A zero within a pixel leaves the amplitude low, which rules out most squares at once.
      if (field.amplitude(x, y) > kHighestLevel || foreground.depth(x / kCoarseStep, y / kCoarseStep) == 0)
        continue;
      if (const auto vortex = vortex_in_square(field, x, y)) vortices.push_back(*vortex);
    }
  }
  measure_robustness(field, foreground, vortices);
  for (Vortex& vortex : vortices) {
    const int x = nearest(vortex.x) / kCoarseStep;
    const int y = nearest(vortex.y) / kCoarseStep;
    vortex.weight = ramp(vortex.robustness, kFragile, kRobust) * kQualityTrust(foreground.quality(x, y)) *
                    ramp(foreground.depth(x, y), kShallowDepth, kSafeDepth);
  }
  std::erase_if(vortices, [](const Vortex& vortex) { return vortex.weight < kLeastWeight; });
  std::ranges::stable_sort(vortices, std::greater(), &Vortex::weight);
  vortices.resize(std::min(vortices.size(), kMostVortices));
  return vortices;
}

}  // namespace topoprint::vortex

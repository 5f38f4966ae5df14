#include <algorithm>

#include "base/random.hpp"
#include "fingerprint/paper/features.hpp"
#include "fingerprint/paper/unit_length.hpp"
#include "topoprint/base/error.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint {
namespace {

constexpr PersistenceImageOptions kLocalImage{
    .birth_high = kPaperMaxDistance, .max_persistence = kPaperMaxDistance, .bins = 30, .sigma = 0.25};
/// A bin that stays below this in every anchor's unit-length image is dropped. Scores move by under 1e-6.
constexpr float kNegligible = 1e-5F;

std::vector<Point> centred_positions(const std::vector<Pixel>& anchors) {
  double mean_x = 0;
  double mean_y = 0;
  for (const Pixel anchor : anchors) {
    mean_x += anchor.x / static_cast<double>(anchors.size());
    mean_y += anchor.y / static_cast<double>(anchors.size());
  }
  std::vector<Point> positions(anchors.size());
  std::ranges::transform(anchors, positions.begin(), [&](Pixel anchor) {
    return Point{static_cast<float>((anchor.x - mean_x) / kPaperGridSide),
                 static_cast<float>((anchor.y - mean_y) / kPaperGridSide)};
  });
  return positions;
}

LpotDescriptors describe(const std::vector<Diagram>& patches) {
  LpotDescriptors descriptors;
  std::vector<std::vector<float>> images;
  std::vector<float> highest(kLocalImage.bins * kLocalImage.bins);
  for (const auto& loops : patches) {
    auto& image = images.emplace_back(persistence_image(loops, kLocalImage).values);
    descriptors.squared_lengths.push_back(scale_to_length(image, 1) ? 1 : 0);
    std::ranges::transform(highest, image, highest.begin(), [](float a, float b) { return std::max(a, b); });
  }
  for (std::size_t bin = 0; bin < highest.size(); ++bin) {
    if (highest[bin] > kNegligible) descriptors.bins.push_back(static_cast<std::uint16_t>(bin));
  }
  auto& values = descriptors.values;
  values = Grid<float>(static_cast<int>(images.size()), static_cast<int>(descriptors.bins.size()));
  for (int row = 0; row < values.height; ++row) {
    for (int anchor = 0; anchor < values.width; ++anchor)
      values(anchor, row) = images[anchor][descriptors.bins[row]];
  }
  return descriptors;
}

/// From whole numbers and tenths only, which every processor computes alike, unlike the descriptors.
std::uint64_t checksum_of(const PaperStages& stages) {
  std::uint64_t checksum = hash_values(stages.anchors);
  for (const auto* channel : {&stages.ridge, &stages.valley}) {
    for (const auto& loops : channel->local) checksum = hash_values(loops, checksum);
  }
  return checksum;
}

}  // namespace

LpotFeatures lpot_features(const PaperStages& stages) {
  const std::size_t count = stages.anchors.size();
  require(count > 0 && stages.ridge.local.size() == count && stages.valley.local.size() == count,
          "there must be at least one anchor, and a ridge and a valley diagram for each");
  return {.positions = centred_positions(stages.anchors),
          .ridge = describe(stages.ridge.local),
          .valley = describe(stages.valley.local),
          .checksum = checksum_of(stages)};
}

}  // namespace topoprint

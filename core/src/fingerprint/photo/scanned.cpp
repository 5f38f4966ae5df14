// Knows most scans at a glance: their ridges are ink on a ground, and are the strongest thing in them.
#include <numeric>

#include "fingerprint/photo/stages.hpp"

namespace topoprint::photo {
namespace {

/// Ridges over the grey value around them. Rendered photos stay below 0.15. Of seven sensors, six are above
/// this on most prints, and the other is near 0.15.
constexpr float kInkContrast = 0.25F;
/// Paper, or an empty platen, is at least this light.
constexpr float kPaperTone = 195;
/// In grey levels. The noise on dark skin swings by up to this.
constexpr float kNoiseSwing = 15;

constexpr int kBlock = 16;
constexpr std::size_t kMostBlocks = 700;

struct Block {
  Point place;  ///< In blocks.
  float mean = 0;
  float swing = 0;  ///< Half the range of its values.
  Point flow;       ///< A unit vector at twice the normal's angle if the block is striped, and otherwise 0.
};

Block measure_block(const GrayImage& image, Pixel corner) {
  constexpr int kRowStep = 3;
  constexpr int kRows = 5;
  constexpr float kSamples = kBlock * kRows;
  // A sum for each column lets the compiler vectorise.
  std::array<float, kBlock> sum{}, low{}, high{}, xx{}, xy{}, yy{}, along_x{}, along_y{};
  low.fill(255);
  for (int i = 0; i < kRows; ++i) {
    const float* row = &image(corner.x, corner.y + i * kRowStep);
    const float* below = row + image.width;
    for (int x = 0; x < kBlock; ++x) {
      const Point gradient{row[x + 1] - row[x] + below[x + 1] - below[x],
                           below[x] - row[x] + below[x + 1] - row[x + 1]};
      sum[x] += row[x];
      low[x] = std::min(low[x], row[x]);
      high[x] = std::max(high[x], row[x]);
      xx[x] += gradient.x * gradient.x;
      xy[x] += gradient.x * gradient.y;
      yy[x] += gradient.y * gradient.y;
      along_x[x] += gradient.x;
      along_y[x] += gradient.y;
    }
  }
  const auto total = [](const auto& sums) { return std::accumulate(sums.begin(), sums.end(), 0.0F); };
  const float energy = total(xx) + total(yy);
  const Point doubled{total(xx) - total(yy), 2 * total(xy)};
  // The gradients of stripes share a direction and cancel. Those of a plain edge add up.
  const bool striped = length(doubled) > 0.3F * energy &&
                       squared_length({total(along_x), total(along_y)}) < 0.1F * kSamples * energy;
  return {.mean = total(sum) / kSamples,
          .swing = (std::ranges::max(high) - std::ranges::min(low)) / 2,
          .flow = striped ? unit(doubled) : Point{}};
}

Grid<Block> measure_blocks(const GrayImage& image) {
  int stride = kBlock;
  while (image.size() > kMostBlocks * stride * stride) ++stride;
  Grid<Block> blocks((image.width - kBlock - 1) / stride + 1, (image.height - kBlock - 1) / stride + 1);
  for (int y = 0; y < blocks.height; ++y) {
    for (int x = 0; x < blocks.width; ++x) {
      blocks(x, y) = measure_block(image, {x * stride, y * stride});
      blocks(x, y).place = point_at(x, y);
    }
  }
  return blocks;
}

/// Whether the inked blocks make one solid patch whose stripes turn, as a print's do.
bool is_one_print(const std::vector<Block>& inked) {
  const auto count = static_cast<float>(inked.size());
  Point centre;
  Point doubled;
  Point quadrupled;
  for (const Block& block : inked) {
    centre += 1 / count * block.place;
    doubled += block.flow;
    quadrupled += turned(block.flow, block.flow);
  }
  float spread = 0;
  for (const Block& block : inked) spread += squared_length(block.place - centre) / count;
  // A disc with this spread has 2π times as many blocks.
  return count > 0.38F * kTurn * spread && std::max(length(doubled), length(quadrupled)) < 0.8F * count;
}

bool holds_square(const Mask& mask, int side) {
  // The side of the largest square that ends at each cell.
  Grid<int> sides(mask.width + 1, mask.height + 1);
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask(x, y) != 0)
        sides(x + 1, y + 1) = 1 + std::min({sides(x, y), sides(x + 1, y), sides(x, y + 1)});
    }
  }
  return std::ranges::max(sides.values) >= side;
}

}  // namespace

Ground ground_of(const GrayImage& image) {
  if (std::min(image.width, image.height) < 2 * static_cast<int>(kSmallestRadius)) return Ground::scan;
  const Grid<Block> blocks = measure_blocks(image);
  const auto [darkest, lightest] = std::ranges::minmax(blocks.values, {}, &Block::mean);
  const bool sensor_sized = image.size() <= kSensorPixels;
  const auto is_strong = [&, range = lightest.mean - darkest.mean](const Block& block) {
    return block.swing > std::max(kInkContrast * (block.mean + kBlackLevel), kNoiseSwing) ||
           (sensor_sized && block.swing > 0.2F * range);
  };
  const float paper_tone = std::max(kPaperTone, 0.88F * lightest.mean);
  const Mask solid = map_pixels(
      [&](const Block& block) -> std::uint8_t { return !is_strong(block) && block.mean <= paper_tone; },
      blocks);
  std::vector<Block> inked;
  int inked_at_frame = 0;
  std::ptrdiff_t paper = 0;
  for (const Block& block : blocks.values) {
    if (!is_strong(block) && block.mean > paper_tone) ++paper;
    if (!is_strong(block) || block.flow == Point{}) continue;
    inked.push_back(block);
    const Point rest = point_at(blocks.width - 1, blocks.height - 1) - block.place;
    inked_at_frame += std::min({block.place.x, block.place.y, rest.x, rest.y}) == 0 ? 1 : 0;
  }
  const auto solids = std::ranges::count(solid.values, 1);
  const bool mostly_ink = 3 * solids <= std::ssize(inked);
  const bool one_print = 7 * inked.size() > blocks.size() && is_one_print(inked);
  if (sensor_sized) return mostly_ink || one_print ? Ground::scan : Ground::platen;
  const int finger = std::max(2, nearest(1.5F * kSmallestRadius) * blocks.width / image.width);
  if (mostly_ink && 5 * paper > std::ssize(blocks.values) && !holds_square(solid, finger))
    return Ground::scan;
  // Wood and cloth are striped too, but run on to the frame.
  const bool framed = inked_at_frame > (blocks.width + blocks.height) / 2;
  if (one_print && !framed) return mostly_ink || paper > solids ? Ground::scan : Ground::platen;
  return paper > solids ? Ground::platen : Ground::scene;
}

}  // namespace topoprint::photo

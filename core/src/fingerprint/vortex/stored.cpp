// The wave is smooth once its local frequency is known, so a quarter of its cells, the nodes, stand for all.
#include "fingerprint/vortex/stored.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fingerprint/vortex/descriptors.hpp"

namespace topoprint {
namespace vortex {
namespace {

/// Vortices are placed to this many parts of a cell, from a margin before the wave's first.
constexpr float kPlaceParts = 64;
constexpr float kPlaceMargin = 4;
constexpr float kDirectionParts = 65536 / kTurn;

std::uint16_t rounded(float value, int highest) {
  return static_cast<std::uint16_t>(std::clamp(nearest(value), 0, highest));
}

void write_vortex(const Vortex& vortex, const GridPlacement& placement, ByteWriter& out) {
  const Point cell = placement.to_grid({vortex.x, vortex.y});
  for (const float along : {cell.x, cell.y})
    out.put(rounded((along + kPlaceMargin) * kPlaceParts, UINT16_MAX));
  out.put(static_cast<std::uint16_t>(nearest((vortex.direction + 2 * kTurn) * kDirectionParts)));
  for (const float share : {vortex.robustness, vortex.weight})
    out.put(static_cast<std::uint8_t>(rounded(255 * share, UINT8_MAX)));
}

Vortex read_vortex(const GridPlacement& placement, ByteReader& in) {
  const auto along = [&] { return static_cast<float>(in.get<std::uint16_t>()) / kPlaceParts - kPlaceMargin; };
  const auto share = [&] { return static_cast<float>(in.get<std::uint8_t>()) / 255; };
  const Point place = placement.to_image({along(), along()});
  return {place.x, place.y, static_cast<float>(in.get<std::int16_t>()) / kDirectionParts, share(), share()};
}

/// A node, and the way from it to a cell, in cells.
struct Neighbour {
  WaveSample node;
  Point way;
};

/// Each node's plane wave is carried on to the cell, and the waves are added. Normals have no sign, so they
/// are averaged by their differences from the clearest node's.
template <std::size_t N>
WaveSample between(const std::array<Neighbour, N>& neighbours, const Compass& points) {
  const WaveSample clearest =
      std::ranges::max(neighbours, {}, [](const Neighbour& one) { return one.node.quality; }).node;
  if (clearest.quality == 0) return {};
  int quality = 0;
  int turn = 0;
  int frequency = 0;
  Point wave;
  for (const auto& [node, way] : neighbours) {
    const int phase = node.phase + nearest(kCoarseStep * inner(way, points[node.normal]) * node.frequency);
    const bool opposed = std::abs(node.normal - clearest.normal) > kQuarterTurn;
    wave += node.quality * points[2 * static_cast<std::uint8_t>(opposed ? -phase : phase)];
    turn += node.quality * static_cast<std::int8_t>(node.normal - clearest.normal);
    frequency += node.quality * node.frequency;
    quality += node.quality;
  }
  const float share = 1 / static_cast<float>(quality);
  const int normal = clearest.normal + nearest(share * static_cast<float>(turn));
  const int phase = nearest(angle_of(wave) / kByteAngle);
  return {.phase = static_cast<std::uint8_t>(normal < 0 || normal > UINT8_MAX ? -phase : phase),
          .normal = static_cast<std::uint8_t>(normal),
          .frequency = static_cast<std::uint8_t>(nearest(share * static_cast<float>(frequency))),
          .quality = static_cast<std::uint8_t>((quality + N - 1) / N)};
}

void fill_between_nodes(Grid<WaveSample>& wave) {
  const Compass& points = compass();
  for (int y = 0; y < wave.height; y += 2) {
    for (int x = 0; x < wave.width; x += 2) {
      const bool right = x + 2 < wave.width;
      const bool below = y + 2 < wave.height;
      if (right) wave(x + 1, y) = between<2>({{{wave(x, y), {1, 0}}, {wave(x + 2, y), {-1, 0}}}}, points);
      if (below) wave(x, y + 1) = between<2>({{{wave(x, y), {0, 1}}, {wave(x, y + 2), {0, -1}}}}, points);
      if (!right || !below) continue;
      wave(x + 1, y + 1) = between<4>({{{wave(x, y), {1, 1}},
                                        {wave(x + 2, y), {-1, 1}},
                                        {wave(x, y + 2), {1, -1}},
                                        {wave(x + 2, y + 2), {-1, -1}}}},
                                      points);
    }
  }
}

}  // namespace
}  // namespace vortex

Bytes vortex_print_bytes(const VortexPrint& print) {
  ByteWriter out;
  const auto& [origin, step] = print.wave_placement;
  for (const float value : {print.scale, print.period, print.dpi, origin.x, origin.y, step}) out.put(value);
  const int columns = print.wave.width / 2 + 1;
  const int rows = print.wave.height / 2 + 1;
  for (const int count : {columns, rows, static_cast<int>(print.vortices.size())})
    out.put(static_cast<std::uint16_t>(count));
  for (const Vortex& one : print.vortices) vortex::write_vortex(one, print.wave_placement, out);
  for (int y = 0; y < 2 * rows; y += 2) {
    for (int x = 0; x < 2 * columns; x += 2) {
      const WaveSample node = print.wave.contains(x, y) ? print.wave(x, y) : WaveSample();
      out.put(node.quality);
      if (node.quality != 0) out.append(std::array{node.phase, node.normal, node.frequency});
    }
  }
  return std::move(out.bytes);
}

VortexPrint read_vortex_print(std::span<const std::uint8_t> bytes) {
  ByteReader in{bytes};
  VortexPrint print;
  auto& [origin, step] = print.wave_placement;
  for (float* value : {&print.scale, &print.period, &print.dpi, &origin.x, &origin.y, &step}) {
    *value = in.get<float>();
    expect_sound_template(std::abs(*value) < 1e6F);
  }
  const int width = 2 * in.get<std::uint16_t>() - 1;
  const int height = 2 * in.get<std::uint16_t>() - 1;
  const std::size_t vortices = in.get<std::uint16_t>();
  expect_sound_template(std::min(width, height) > 0 && std::max(width, height) <= vortex::kLargestWindow &&
                        vortices <= vortex::kMostVortices);
  while (print.vortices.size() < vortices)
    print.vortices.push_back(vortex::read_vortex(print.wave_placement, in));
  print.wave = Grid<WaveSample>(width, height);
  for (int y = 0; y < height; y += 2) {
    for (int x = 0; x < width; x += 2) {
      const auto quality = in.get<std::uint8_t>();
      if (quality == 0) continue;
      const auto node = in.take(3);
      print.wave(x, y) = {node[0], node[1], node[2], quality};
    }
  }
  expect_sound_template(in.rest.empty());
  vortex::fill_between_nodes(print.wave);
  vortex::describe_vortices(print);
  return print;
}

}  // namespace topoprint

// The first byte chooses the options, the next two the width and the height, and the rest are the voxels.
// Some bytes stand for infinities and for doubles that a float cannot tell apart.

#include <cmath>
#include <span>

#include "checks.hpp"
#include "topology/reduction.hpp"

namespace topoprint::test {
namespace {

/// Beyond this, the boundary matrix would take most of the fuzzer's time.
constexpr std::size_t kMaxOracleVoxels = 64;

double value_of(std::uint8_t byte) {
  return byte == 255 ? kNever : byte == 254 ? -kNever : byte >= 240 ? 240 + byte * 1e-12 : byte;
}

void analyse(const Array& array, const PersistenceOptions& options) {
  const auto& values = std::get<std::vector<double>>(array.values);
  const Persistence found = compute_persistence(array, options);
  for (const int dimension : {0, 1, 2}) {
    for (const PersistencePair& pair : found[dimension]) {
      check(pair.birth != pair.death && (pair.death < pair.birth) == options.superlevel,
            "death follows birth");
      check(values.at(pair.birth_pixel) == pair.birth, "the birth voxel holds the birth");
      check(std::isinf(pair.death) ? pair.death_pixel == kNoPixel : values.at(pair.death_pixel) == pair.death,
            "the death voxel holds the death");
    }
  }
  if (values.size() > kMaxOracleVoxels) return;
  const Persistence expected = reduce_boundary_matrix(array, options);
  for (const int dimension : {0, 1, 2}) {
    check(bars_of(found[dimension]) == bars_of(expected[dimension]),
          "the diagrams are those of the boundary matrix");
  }
}

}  // namespace
}  // namespace topoprint::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  if (size < 3) return 0;
  const int width = data[1] % 12 + 1, height = data[2] % 12 + 1;
  const ArrayShape shape{width, height, static_cast<int>(size - 3) / (width * height)};
  if (shape.depth == 0) return 0;
  std::vector<double> values(shape.size());
  std::ranges::transform(std::span(data + 3, values.size()), values.begin(), test::value_of);
  test::analyse({shape, std::move(values)},
                {.complex = kComplexes[data[0] % 2].value, .superlevel = data[0] / 2 % 2 == 1});
  return 0;
}

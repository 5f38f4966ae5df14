// The first byte chooses the depth and the options, the second is the width, and the rest are the pixels.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "checks.hpp"
#include "topology/reduction.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint::test {
namespace {

/// Beyond this, the boundary matrix would take most of the fuzzer's time.
constexpr std::size_t kMaxOraclePixels = 30;

template <class T>
void check_places(const Grid<T>& grid, const Diagram& diagram) {
  for (const PersistencePair& pair : diagram) {
    check(pair.birth != pair.death, "pairs of zero length are left out");
    check(grid.values.at(pair.birth_pixel) == pair.birth, "the birth pixel holds the birth");
    check(pair.death_pixel == kNoPixel || grid.values.at(pair.death_pixel) == pair.death,
          "the death pixel holds the death");
  }
}

void check_vectors(const Diagram& diagram) {
  const Levels levels{.low = 0, .high = 255, .count = 8};
  const PersistenceImageOptions bins{.birth_high = 255, .max_persistence = 255, .bins = 3, .sigma = 20};
  for (const auto& vector : {betti_curve(diagram, levels), landscape(diagram, levels, 2).values,
                             persistence_image(diagram, bins).values}) {
    check(std::ranges::all_of(vector, [](float value) { return std::isfinite(value); }),
          "vectors are finite");
  }
}

template <class T>
void analyse(std::span<const std::uint8_t> bytes, int width, const PersistenceOptions& options) {
  Grid<T> grid(width, static_cast<int>(bytes.size() / sizeof(T)) / std::max(width, 1));
  if (grid.size() > 0) std::memcpy(grid.values.data(), bytes.data(), grid.size() * sizeof(T));
  const auto found = unless_refused([&] { return compute_persistence(grid, options); });
  const bool finite = std::ranges::all_of(grid.values, [](T value) { return std::isfinite(value); });
  const bool has_nan = std::ranges::any_of(grid.values, [](T value) { return std::isnan(value); });
  check(found.has_value() == (!has_nan && grid.size() > 0), "just the empty grids and NaN are refused");
  if (!found || !finite) return;

  check(std::ranges::count(found->h0, kNoPixel, &PersistencePair::death_pixel) == 1,
        "one component never dies");
  for (const Diagram* diagram : {&found->h0, &found->h1}) {
    check_places(grid, *diagram);
    check_vectors(*diagram);
  }
  if (grid.size() > kMaxOraclePixels) return;
  const Persistence expected = reduce_boundary_matrix(grid, options);
  check(bars_of(found->h0) == bars_of(expected.h0) && bars_of(found->h1) == bars_of(expected.h1),
        "the diagrams are those of the boundary matrix");
}

}  // namespace
}  // namespace topoprint::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  if (size < 2) return 0;
  constexpr std::array kDepths{test::analyse<std::uint8_t>, test::analyse<std::uint16_t>,
                               test::analyse<float>};
  const PersistenceOptions options{.complex = kComplexes[data[0] / 3 % 3].value,
                                   .superlevel = data[0] / 9 % 2 == 1};
  kDepths[data[0] % 3]({data + 2, size - 2}, data[1], options);
  return 0;
}

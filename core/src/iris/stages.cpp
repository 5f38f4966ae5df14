#include "iris/stages.hpp"

namespace topoprint {

std::vector<float> known_values(const Grid<float>& grid, const Grid<float>& known) {
  std::vector<float> values;
  for (std::size_t i = 0; i < grid.size(); i += kSampleStride) {
    if (known.values[i] > 0) values.push_back(grid.values[i]);
  }
  return values;
}

Mask either(const Mask& a, const Mask& b) {
  return map_pixels([](std::uint8_t first, std::uint8_t second) -> std::uint8_t { return first | second; }, a,
                    b);
}

Mask inverted(const Mask& mask) {
  return map_pixels([](std::uint8_t set) -> std::uint8_t { return set ^ 1; }, mask);
}

}  // namespace topoprint

#include "iris/stages.hpp"

namespace topoprint {

float order_statistic(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto chosen =
      values.begin() + std::min(std::ssize(values) - 1,
                                static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size())));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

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

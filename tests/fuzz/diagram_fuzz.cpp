// The input is a diagram file. What is read from it goes through the distances.

#include <cmath>

#include "checks.hpp"
#include "topology/diagram_reader.hpp"
#include "topoprint/topology/distance.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  using test::check;
  auto file = test::unless_refused([&] { return read_diagram({reinterpret_cast<const char*>(data), size}); });
  if (!file) return 0;
  const Persistence& pairs = file->pairs;
  restore_floats(file->pairs);
  for (const auto& [name, metric] : kDiagramMetrics) {
    const DistanceOptions options{metric, kGroundMetrics[size % 2].value, static_cast<double>(1 + size % 3)};
    const auto distance = test::unless_refused([&] { return diagram_distance(pairs.h0, pairs.h1, options); });
    check(!distance || *distance >= 0, "a distance is a number, 0 or more");
  }
  return 0;
}

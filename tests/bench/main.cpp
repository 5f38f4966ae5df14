// topoprint_bench OPERATION PACK [Google Benchmark's flags]   times one operation on each input of a pack
// topoprint_bench OPERATION PACK OUT                          writes the features that its peer starts from
// inputs.py describes packs.
#include <benchmark/benchmark.h>

#include <array>
#include <fstream>
#include <iostream>
#include <span>

#include "heap.hpp"
#include "operations.hpp"

namespace topoprint::bench {
namespace {

/// Bytes a value, width and height.
using GridHeader = std::array<std::int32_t, 3>;

template <class T>
Grid<T> read_grid(std::istream& file, const GridHeader& header) {
  Grid<T> grid(header[1], header[2]);
  file.read(reinterpret_cast<char*>(grid.values.data()),
            static_cast<std::streamsize>(grid.size() * sizeof(T)));
  return grid;
}

Inputs read_pack(const char* path) {
  std::ifstream file(path, std::ios::binary);
  Inputs inputs;
  for (GridHeader header{}; file.read(reinterpret_cast<char*>(&header), sizeof header);) {
    inputs.push_back(header[0] == 1 ? Image(read_grid<std::uint8_t>(file, header))
                                    : Image(read_grid<float>(file, header)));
  }
  return inputs;
}

void write_pack(const char* path, const std::vector<Grid<float>>& grids) {
  std::ofstream file(path, std::ios::binary);
  for (const auto& grid : grids) {
    const GridHeader header{sizeof(float), grid.width, grid.height};
    file.write(reinterpret_cast<const char*>(&header), sizeof header);
    file.write(reinterpret_cast<const char*>(grid.values.data()),
               static_cast<std::streamsize>(grid.size() * sizeof(float)));
  }
}

void time_passes(benchmark::State& state, const Work& work) {
  double total = 0;
  take_peak_heap();
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(work.count))) {
    for (std::size_t i = 0; i < work.count; ++i) total += work.run(i);
  }
  state.counters["heap"] = static_cast<double>(take_peak_heap());
  state.counters["result"] = benchmark::Counter(total, benchmark::Counter::kAvgIterations);
}

int run(std::span<char*> arguments) {
  const Inputs inputs = arguments.size() >= 3 ? read_pack(arguments[2]) : Inputs();
  if (inputs.empty()) throw std::invalid_argument("usage: topoprint_bench OPERATION PACK [OUT]");
  if (arguments.size() > 3) {
    write_pack(arguments[3], features_for_peer(arguments[1], inputs));
  } else {
    benchmark::RegisterBenchmark(arguments[1], time_passes, prepare(arguments[1], inputs));
    benchmark::RunSpecifiedBenchmarks();
  }
  return 0;
}

}  // namespace
}  // namespace topoprint::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  return topoprint::bench::run({argv, static_cast<std::size_t>(argc)});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

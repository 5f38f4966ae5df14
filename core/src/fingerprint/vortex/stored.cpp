#include "fingerprint/vortex/stored.hpp"

#include "fingerprint/vortex/descriptors.hpp"

namespace topoprint {

Bytes vortex_print_bytes(const VortexPrint& print) {
  ByteWriter out;
  const auto& [origin, step] = print.wave_placement;
  for (const float value : {print.scale, print.period, print.dpi, origin.x, origin.y, step}) out.put(value);
  for (const int count : {print.wave.width, print.wave.height, static_cast<int>(print.vortices.size())})
    out.put(static_cast<std::uint16_t>(count));
  for (const Vortex& vortex : print.vortices) {
    for (const float value : {vortex.x, vortex.y, vortex.direction, vortex.robustness, vortex.weight})
      out.put(value);
  }
  for (const WaveSample sample : print.wave.values) out.put(std::bit_cast<std::uint32_t>(sample));
  return std::move(out.bytes);
}

VortexPrint read_vortex_print(std::span<const std::uint8_t> bytes) {
  ByteReader in{bytes};
  VortexPrint print;
  auto& [origin, step] = print.wave_placement;
  for (float* value : {&print.scale, &print.period, &print.dpi, &origin.x, &origin.y, &step})
    *value = in.get<float>();
  const int width = in.get<std::uint16_t>();
  const int height = in.get<std::uint16_t>();
  print.vortices.resize(in.get<std::uint16_t>());
  for (Vortex& vortex : print.vortices) {
    for (float* value : {&vortex.x, &vortex.y, &vortex.direction, &vortex.robustness, &vortex.weight})
      *value = in.get<float>();
  }
  expect_sound_template(in.rest.size() == sizeof(WaveSample) * width * height);
  print.wave = Grid<WaveSample>(width, height);
  for (WaveSample& sample : print.wave.values) sample = std::bit_cast<WaveSample>(in.get<std::uint32_t>());
  print.descriptors = vortex::describe_vortices(print);
  return print;
}

}  // namespace topoprint

#include "iris/stored.hpp"

#include <cstring>

namespace topoprint {
namespace {

template <class Byte>
void put_map(ByteWriter& out, const Grid<Byte>& map) {
  out.bytes.insert(out.bytes.end(), map.values.begin(), map.values.end());
}

template <class Byte>
void get_map(ByteReader& in, Grid<Byte>& map) {
  map = {kEulerColumns, kEulerRows};
  std::memcpy(map.values.data(), in.take(map.size()).data(), map.size());
}

}  // namespace

Bytes iris_bytes(const IrisRecord& record) {
  ByteWriter out;
  out.put(record.radius);
  out.put(record.blur);
  put_map(out, record.curves.weight);
  for (const auto& mode : record.curves.modes) put_map(out, mode);
  return std::move(out.bytes);
}

IrisRecord read_iris(std::span<const std::uint8_t> bytes) {
  ByteReader in{bytes};
  IrisRecord record;
  record.radius = in.get<std::uint16_t>();
  record.blur = in.get<std::uint8_t>();
  get_map(in, record.curves.weight);
  for (auto& mode : record.curves.modes) get_map(in, mode);
  expect_sound_template(in.rest.empty());
  return record;
}

}  // namespace topoprint

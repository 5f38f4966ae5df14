#include "arrays.hpp"

#include "base/limits.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::js {
namespace {

using Values = AnySamples<SampleVector>;

template <class T>
Values copy_of(const val& source, std::size_t size) {
  std::vector<T> values(size);
  val(emscripten::typed_memory_view(size, values.data())).call<void>("set", source);
  return values;
}

constexpr auto kTypedArrays = std::to_array<Named<Values (*)(const val&, std::size_t)>>({
    {"Uint8Array", copy_of<std::uint8_t>},
    {"Float32Array", copy_of<float>},
    {"Float64Array", copy_of<double>},
    {"Uint16Array", copy_of<std::uint16_t>},
    {"Uint8ClampedArray", copy_of<std::uint8_t>},
    {"Int8Array", copy_of<std::int8_t>},
    {"Int16Array", copy_of<std::int16_t>},
    {"Uint32Array", copy_of<std::uint32_t>},
    {"Int32Array", copy_of<std::int32_t>},
    {"BigUint64Array", copy_of<std::uint64_t>},
    {"BigInt64Array", copy_of<std::int64_t>},
    {"Float16Array", copy_of<float>},
});

}  // namespace

Array read_array(const Argument& source) {
  const Argument data = source["data"];
  if (!data.given()) {
    const Argument file = source["file"];
    return file.given() ? decode_array(file.as<std::vector<std::uint8_t>>()) : to_array(source.as<Image>());
  }
  ArrayShape shape{source["width"].as<int>(), source["height"].as<int>()};
  if (const Argument depth = source["depth"]; depth.given())
    shape = {shape.width, shape.height, depth.as<int>()};
  shape.check();
  const auto copy = find_named(kTypedArrays, data.tag(), "kind of data").value;
  data.expect(
      data["length"].as<double>() == static_cast<double>(shape.size()),
      shape.axes == 3 ? "a volume with width x height x depth values" : "a grid with width x height values");
  return {shape, copy(data.value(), shape.size())};
}

std::vector<double> read_numbers(const Argument& source) {
  const std::string tag = source.tag();
  source.expect(source.value().isArray() || (tag.ends_with("Array") && !tag.starts_with("Big")),
                "an array of numbers");
  // JSON writes Infinity as null, which would be copied as 0.
  source.expect(!tag.empty() || !source.value().call<bool>("includes", val::null()),
                "an array of numbers, with Infinity in place of null");
  const auto length = source["length"].as<std::uint64_t>();
  source.expect(length <= limits::kFileBytes / sizeof(double), "an array of at most 64 million numbers");
  return std::get<std::vector<double>>(copy_of<double>(source.value(), length));
}

val to_js(const ArrayView& array) {
  const val view = std::visit(
      [](auto all) { return val(emscripten::typed_memory_view(all.size(), all.data())); }, array.values);
  val result = object(
      {{"width", array.shape.width}, {"height", array.shape.height}, {"data", view.call<val>("slice")}});
  if (array.shape.axes == 3) result.set("depth", array.shape.depth);
  return result;
}

}  // namespace topoprint::js

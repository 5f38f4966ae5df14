#include <emscripten/heap.h>

#include "base/limits.hpp"
#include "image/resample.hpp"
#include "image/threshold.hpp"
#include "shared.hpp"
#include "topoprint/image/distance_transform.hpp"

namespace topoprint::js {
namespace {

val decode(const Argument& image) { return to_js(image.as<Image>()); }
val gray(const Argument& image) { return to_js(read_gray(image)); }

val resized(const Argument& image, const Argument& width, const Argument& height) {
  return to_js(resize(read_gray(image), width.as<int>(), height.as<int>()));
}

val png(const Argument& grid) { return typed_array(encode_png(grid.as<Grid<std::uint8_t>>())); }
val otsu(const Argument& image) { return val(otsu_threshold(image.as<Image>())); }
val distances(const Argument& mask) { return to_js(distance_transform(mask.as<Mask>())); }
val heap_bytes() { return val(static_cast<double>(emscripten_get_heap_size())); }

val input_limits() {
  return object({{"pixels", limits::kPixels},
                 {"fileBytes", limits::kFileBytes},
                 {"textFileBytes", limits::kTextFileBytes},
                 {"benchmarkImages", limits::kBenchmarkImages}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(images) {
  expose<decode>("decode");
  expose<gray>("toGray");
  expose<resized>("resize");
  expose<png>("encodePng");
  expose<otsu>("otsuThreshold");
  expose<distances>("distanceTransform");
  expose<heap_bytes>("heapBytes");
  expose<input_limits>("limits");
}

}  // namespace topoprint::js

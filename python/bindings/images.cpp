#include "fingerprint/image_diagram.hpp"
#include "image/resample.hpp"
#include "image/threshold.hpp"
#include "synthetic/eye.hpp"
#include "synthetic/iris_strip.hpp"
#include "synthetic/photo.hpp"
#include "topoprint/image/decode.hpp"
#include "topoprint/image/distance_transform.hpp"
#include "topoprint/topology/digital_homology.hpp"
#include "values.hpp"

namespace topoprint::python {
namespace {

/// Applies `work` to the source with Python's lock free.
auto from_source(nb::handle object, const auto& work) {
  Source source(object);
  return unlocked([&] { return work(source); });
}

nb::object decode(nb::handle file) {
  return to_numpy(from_source(file, [](Source& source) {
    const ArrayView view = source.array();
    return std::visit(
        [&](const auto& values) { return Array{view.shape, std::vector(values.begin(), values.end())}; },
        view.values);
  }));
}

nb::object filtered(nb::handle array, std::string_view filtration, std::optional<double> threshold) {
  const Filtration chosen = named(kFiltrations, filtration, "filtration");
  return to_numpy(from_source(
      array, [&](Source& source) { return distance_filtration(source.array(), chosen, threshold); }));
}

Record homology(nb::handle mask) {
  const DigitalHomology found =
      from_source(mask, [](Source& source) { return digital_homology(source.mask()); });
  return record({{"simplices", std::vector(found.simplices.begin(), found.simplices.end())},
                 {"betti0", found.betti0},
                 {"betti1", found.betti1},
                 {"euler", found.euler}});
}

NumpyArray<std::uint8_t> synthesize(std::string_view kind, int identity, int impression, std::uint64_t seed) {
  const SyntheticPrintOptions finger{.seed = seed, .finger = identity, .impression = impression};
  return to_numpy(unlocked([&, chosen = named(kCaptureKinds, kind, "kind")] {
    if (chosen == CaptureKind::scan) return synthesize_print(finger);
    if (chosen == CaptureKind::photo) return synthesize_photo(finger);
    return chosen == CaptureKind::eye ? synthesize_eye({seed, identity, impression})
                                      : synthesize_iris_strip(seed, identity, impression);
  }));
}

}  // namespace

void bind_images(nb::module_& module) {
  module.def("decode", decode, "file"_a, nb::sig("def decode(file: object) -> NDArray[Any]"),
             "The grey values of an image, a stack or a .npy file, in its own type of number.");
  module.def(
      "to_gray", [](nb::handle image) { return to_numpy(from_source(image, std::mem_fn(&Source::gray))); },
      "image"_a, "An image as the matchers see it: floats from 0 (black) to 255 (white).");
  module.def(
      "resize",
      [](nb::handle image, int height, int width) {
        return to_numpy(
            from_source(image, [&](Source& source) { return resize(source.gray(), width, height); }));
      },
      "image"_a, "height"_a, "width"_a,
      "`to_gray` at another size: cubic when enlarging, and anti-aliased when shrinking.");
  module.def(
      "encode_png",
      [](nb::handle image) {
        return to_bytes(from_source(image, [](Source& source) {
          const Image grid = to_image(source.array());
          require(std::holds_alternative<Mask>(grid),
                  "a PNG file takes uint8; use encode_tiff for other types");
          return encode_png(std::get<Mask>(grid));
        }));
      },
      "image"_a, "The bytes of an 8-bit grey PNG file.");
  module.def(
      "encode_tiff",
      [](nb::handle array) {
        return to_bytes(from_source(array, [](Source& source) { return encode_tiff(source.array()); }));
      },
      "array"_a, "The bytes of a TIFF file in the array's own type, with a page for each slice.");
  module.def(
      "otsu_threshold",
      [](nb::handle image) {
        return from_source(image, [](Source& source) { return otsu_threshold(to_image(source.array())); });
      },
      "image"_a, "The level that best splits the values in two.");
  module.def(
      "distance_transform",
      [](nb::handle mask) {
        return to_numpy(from_source(mask, [](Source& source) { return distance_transform(source.mask()); }));
      },
      "mask"_a, "The exact Euclidean distance from each pixel to the nearest that is not 0.");
  module.def(
      "filtration", filtered, "array"_a, "filtration"_a, "threshold"_a = nb::none(),
      nb::sig(
          "def filtration(array: object, filtration: str, threshold: float | None = None) -> NDArray[Any]"),
      "The distances that `diagram` filters by, under ridge, valley or signed.");
  module.def(
      "enhance",
      [](nb::handle image, std::optional<double> dpi) {
        return to_numpy(
            from_source(image, [&](Source& source) { return enhance_print(source.gray(), dpi); }));
      },
      "image"_a, nb::kw_only(), "dpi"_a = nb::none(), "The ridges of a fingerprint at 500 dpi, as 1 on 0.");
  module.def("digital_homology", homology, "mask"_a,
             "The simplex counts and Betti numbers of a set of pixels with 8-adjacency.");
  module.def("synthesize", synthesize, "kind"_a, "identity"_a, "impression"_a, nb::kw_only(), "seed"_a = 0,
             "A scan, photo, eye or strip that belongs to nobody.");
}

}  // namespace topoprint::python

#include <nanobind/stl/tuple.h>

#include <tuple>

#include "base/parallel.hpp"
#include "diagram.hpp"
#include "topology/figures.hpp"
#include "topoprint/topology/region.hpp"

namespace topoprint::python {
namespace {

/// Fewer cells take under a tenth of a second, and a thread to watch for Ctrl-C would cost more than small
/// ones.
constexpr std::size_t kQuickCells = 1 << 18;

nb::handle empty_array;  ///< `numpy.empty`.

using Pairs = nb::ndarray<const double, nb::shape<-1, 2>, nb::c_contig>;

Recipe recipe_of(std::string_view complex, bool superlevel, double min_persistence,
                 std::string_view filtration, std::optional<double> threshold, bool enhance) {
  return {{named(kFiltrations, filtration, "filtration"), threshold, enhance},
          {.complex = named(kComplexes, complex, "complex"),
           .superlevel = superlevel,
           .min_persistence = min_persistence}};
}

PersistenceOptions with_mask(PersistenceOptions options, Source* mask) {
  if (mask != nullptr) options.mask = mask->array();
  return options;
}

ArrayDiagram compute(Source& source, Source* mask, const Recipe& recipe, const Execution& execution) {
  const PersistenceOptions options = with_mask(recipe.persistence, mask);
  const auto filtered = filtration_of(source.array(), recipe.filtration, options.mask);
  const ArrayView values = filtered ? ArrayView(*filtered) : source.array();
  return {compute_persistence(values, options, execution), values.shape, recipe, mask != nullptr};
}

ArrayDiagram diagram(nb::handle array, std::string_view complex, bool superlevel, double min_persistence,
                     std::string_view filtration, std::optional<double> threshold, bool enhance,
                     nb::handle mask, unsigned threads) {
  const Recipe recipe = recipe_of(complex, superlevel, min_persistence, filtration, threshold, enhance);
  Source source(array);
  std::optional<Source> inside;
  if (!mask.is_none()) inside.emplace(mask);
  const auto work = [&](const Execution& execution) {
    return compute(source, inside ? &*inside : nullptr, recipe, execution);
  };
  return source.size().value_or(kQuickCells) < kQuickCells ? unlocked([&] { return work({.threads = 1}); })
                                                           : interruptibly(threads, work);
}

std::vector<ArrayDiagram> diagrams(const nb::iterable& arrays, std::string_view complex, bool superlevel,
                                   double min_persistence, std::string_view filtration,
                                   std::optional<double> threshold, bool enhance, nb::handle mask,
                                   unsigned threads) {
  const Recipe recipe = recipe_of(complex, superlevel, min_persistence, filtration, threshold, enhance);
  std::vector<Source> sources = sources_of(arrays);
  std::optional<Source> inside;
  if (!mask.is_none()) std::ignore = inside.emplace(mask).array();
  std::vector<ArrayDiagram> results(sources.size());
  run_interruptibly(threads, [&](const Execution& execution) {
    parallel_for(sources.size(), execution, "", [&](std::size_t i) {
      results[i] = compute(sources[i], inside ? &*inside : nullptr, recipe,
                           {.threads = 1, .cancelled = execution.cancelled});
    });
  });
  return results;
}

const Diagram& of_dimension(const ArrayDiagram& diagram, int dimension) {
  if (dimension < 0) dimension += diagram.pairs.dimensions;
  if (dimension < 0 || dimension >= diagram.pairs.dimensions)
    throw nb::index_error("the array has no such dimension");
  return diagram.pairs[dimension];
}

/// NumPy makes an array in a third of the time that it takes to adopt one, which shows for small images.
nb::object bars(const ArrayDiagram& diagram, int dimension) {
  const Diagram& pairs = of_dimension(diagram, dimension);
  const nb::object array = empty_array(nb::make_tuple(pairs.size(), 2));
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) throw nb::python_error();
  auto* const values = static_cast<double*>(buffer.buf);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    values[2 * i] = pairs[i].birth;
    values[2 * i + 1] = pairs[i].death;
  }
  PyBuffer_Release(&buffer);
  return array;
}

/// Python would otherwise find the end by an exception, which takes as long as a small image's persistence.
nb::typed<nb::iterator, NumpyArray<double>> each_dimension(const ArrayDiagram& diagram) {
  nb::list all;
  for (int k = 0; k < diagram.pairs.dimensions; ++k) all.append(bars(diagram, k));
  return nb::iter(all);
}

template <std::uint32_t PersistencePair::* Place>
NumpyArray<std::int64_t> indices(const ArrayDiagram& diagram, int dimension) {
  const Diagram& pairs = of_dimension(diagram, dimension);
  std::vector<std::int64_t> values;
  for (const PersistencePair& pair : pairs) {
    const auto [x, y, z] = pair.*Place == kNoPixel ? Voxel{-1, -1, -1} : diagram.shape.voxel_at(pair.*Place);
    const std::array along{z, y, x};
    values.insert(values.end(), along.end() - diagram.shape.axes, along.end());
  }
  return to_numpy(std::move(values), {pairs.size(), static_cast<std::size_t>(diagram.shape.axes)});
}

/// Each dimension's pairs, the shape, whether there was a mask, and the arguments of `recipe_of`.
using State = std::tuple<std::vector<nb::bytes>, std::vector<std::size_t>, bool, std::string_view, bool,
                         double, std::string_view, std::optional<double>, bool>;

State state_of(const ArrayDiagram& diagram) {
  std::vector<nb::bytes> dimensions;
  dimensions.reserve(diagram.pairs.dimensions);
  for (int k = 0; k < diagram.pairs.dimensions; ++k)
    dimensions.emplace_back(diagram.pairs[k].data(), std::span(diagram.pairs[k]).size_bytes());
  const auto& [filtration, options] = diagram.recipe;
  return {dimensions,
          lengths_of(diagram.shape),
          diagram.masked,
          name_in(kComplexes, options.complex),
          options.superlevel,
          options.min_persistence,
          name_in(kFiltrations, filtration.filtration),
          filtration.threshold,
          filtration.enhance};
}

void restore(ArrayDiagram* place, const State& state) {
  const auto& [dimensions, lengths, masked, complex, superlevel, least, filtration, threshold, enhance] =
      state;
  ArrayDiagram diagram{{.dimensions = static_cast<int>(dimensions.size())},
                       ArrayShape::from_lengths(lengths),
                       recipe_of(complex, superlevel, least, filtration, threshold, enhance),
                       masked};
  for (int k = 0; k < diagram.pairs.dimensions; ++k) {
    diagram.pairs[k].resize(dimensions[k].size() / sizeof(PersistencePair));
    const auto bytes = std::as_writable_bytes(std::span(diagram.pairs[k]));
    std::copy_n(static_cast<const std::byte*>(dimensions[k].data()), bytes.size(), bytes.begin());
  }
  std::construct_at(place, std::move(diagram));
}

std::string draw(nb::handle pairs, std::string_view figure, std::optional<std::string> title,
                 std::optional<int> width, std::optional<int> height, std::optional<int> dimension) {
  const AnyDiagram given(pairs, dimension.value_or(0));
  const FigureOptions options{.figure = named(kFigures, figure, "figure"),
                              .title = std::move(title),
                              .width = width,
                              .height = height,
                              .dimension = dimension,
                              .superlevel = given.superlevel()};
  return unlocked([&] { return draw_figure(given.pairs(), options); });
}

NumpyArray<std::uint8_t> region(nb::handle image, const ArrayDiagram& found, int dimension,
                                std::ptrdiff_t index, nb::handle mask, std::optional<double> level) {
  require(found.masked != mask.is_none(), "give the mask that the diagram was made with, if it had one");
  Source source(image);
  std::optional<Source> inside;
  if (found.masked) inside.emplace(mask);
  const Diagram& pairs = of_dimension(found, dimension);
  if (index < 0) index += std::ssize(pairs);
  if (index < 0 || index >= std::ssize(pairs)) throw nb::index_error("the diagram has no pair of that index");
  const PersistencePair pair = pairs[index];
  return to_numpy(unlocked([&] {
    const PersistenceOptions options = with_mask(found.recipe.persistence, inside ? &*inside : nullptr);
    const auto filtered = filtration_of(source.array(), found.recipe.filtration, options.mask);
    return pair_region(filtered ? ArrayView(*filtered) : source.array(), options, dimension, pair, level);
  }));
}

Diagram read_pairs(nb::handle array) {
  const auto given = nb::cast<Pairs>(array);
  Diagram pairs(given.shape(0));
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {given(i, 0), given(i, 1)};
  return pairs;
}

}  // namespace

AnyDiagram::AnyDiagram(nb::handle object, int dimension) : keeper_(nb::borrow(object)) {
  if (nb::isinstance<ArrayDiagram>(object)) {
    borrowed_ = nb::inst_ptr<ArrayDiagram>(object);
    return;
  }
  require(dimension >= 0 && dimension < 3, "the dimension must be 0, 1 or 2");
  own_.dimensions = 0;
  for (const nb::handle array : input_helper("pairs_by_dimension")(object, dimension)) {
    require(own_.dimensions < 3, "a list of pairs by dimension can have at most three arrays");
    own_[own_.dimensions++] = read_pairs(array);
  }
}

const Diagram& AnyDiagram::single() const {
  require(pairs().dimensions == 1, "this takes the pairs of one dimension, such as diagram[1]");
  return pairs().h0;
}

void bind_topology(nb::module_& module) {
  empty_array = nb::object(nb::module_::import_("numpy").attr("empty")).release();
  nb::class_<ArrayDiagram>(
      module, "Diagram",
      "The persistence pairs of an array. `diagram[k]` is an (n, 2) array of births and deaths.")
      .def("__len__", [](const ArrayDiagram& self) { return self.pairs.dimensions; })
      .def("__getitem__", bars, "dimension"_a,
           nb::sig("def __getitem__(self, dimension: int) -> numpy.typing.NDArray[numpy.float64]"))
      .def("__iter__", each_dimension)
      .def("__eq__",
           [](const ArrayDiagram& self, nb::handle other) {
             return nb::isinstance<ArrayDiagram>(other) &&
                    self.pairs == nb::inst_ptr<ArrayDiagram>(other)->pairs;
           })
      .def("birth_indices", indices<&PersistencePair::birth_pixel>, "dimension"_a,
           "Where each pair is born: one row a pair, in NumPy's axis order.")
      .def("death_indices", indices<&PersistencePair::death_pixel>, "dimension"_a,
           "Where each pair dies; -1 if it never does.")
      .def_prop_ro("shape", [](const ArrayDiagram& self) { return lengths_of(self.shape); })
      .def_prop_ro("superlevel", &ArrayDiagram::superlevel)
      .def(
          "_repr_svg_",
          [](const ArrayDiagram& self) { return draw_figure(self.pairs, {.superlevel = self.superlevel()}); })
      .def("__repr__",
           [](const ArrayDiagram& self) {
             std::string counts;
             for (int k = 0; k < self.pairs.dimensions; ++k)
               counts +=
                   (k > 0 ? ", H" : "H") + std::to_string(k) + ": " + std::to_string(self.pairs[k].size());
             return "<Diagram " + counts + ">";
           })
      .def("__getstate__", state_of)
      .def("__setstate__", restore);

  const auto define = [&](const char* name, auto function, const char* first, const char* help) {
    module.def(name, function, nb::arg(first), nb::kw_only(), "complex"_a = "cubical", "superlevel"_a = false,
               "min_persistence"_a = 0.0, "filtration"_a = "gray", "threshold"_a = nb::none(),
               "enhance"_a = false, "mask"_a = nb::none(), "threads"_a = 0, help);
  };
  define("diagram", diagram, "array",
         "The persistent homology of an array of one to three axes, or of an image file.");
  define("diagrams", diagrams, "arrays", "`diagram` of each, on all cores.");
  module.def("draw", draw, "pairs"_a, "figure"_a = "diagram", nb::kw_only(), "title"_a = nb::none(),
             "width"_a = nb::none(), "height"_a = nb::none(), "dimension"_a = nb::none(),
             "An SVG figure: diagram, barcode, betti, euler, landscape or image.");
  module.def("pair_region", region, "image"_a, "diagram"_a, "dimension"_a, "index"_a, nb::kw_only(),
             "mask"_a = nb::none(), "level"_a = nb::none(),
             "The pixels that a pair of this image's diagram stands for.");
}

}  // namespace topoprint::python

// What each matcher saw, as arrays.
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "fingerprint/resolution.hpp"
#include "iris/capture.hpp"
#include "iris/grid_features.hpp"
#include "matching/paper_methods.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"
#include "values.hpp"

namespace topoprint::python {
namespace {

Record vortex_stages(nb::handle image, std::optional<double> dpi) {
  const Source source(image);
  VortexStages traced = unlocked([&] { return trace_vortex_stages(source.gray(), {dpi}); });
  std::vector<float> vortices;
  for (const auto& [x, y, direction, robustness, weight] : traced.print.vortices)
    vortices.insert(vortices.end(), {x, y, direction, robustness, weight});
  const auto [origin, step] = traced.placement;
  return record({{"dpi", traced.print.dpi},
                 {"period", traced.print.period},
                 {"vortices", to_numpy(std::move(vortices), {traced.print.vortices.size(), 5})},
                 {"origin", nb::make_tuple(origin.x, origin.y)},
                 {"step", step},
                 {"contrast", to_numpy(std::move(traced.contrast))},
                 {"flow", to_numpy(std::move(traced.flow))},
                 {"phase", to_numpy(std::move(traced.phase))},
                 {"amplitude", to_numpy(std::move(traced.amplitude))},
                 {"quality", to_numpy(std::move(traced.quality))},
                 {"mask", to_numpy(std::move(traced.mask))}});
}

Record paper_stages(nb::handle image, std::optional<double> dpi, std::string_view complex) {
  check_dpi(dpi);
  const Source source(image);
  const PaperOptions options{.complex = named(kComplexes, complex, "complex")};
  Mask ridges = unlocked([&] { return paper_ridge_map(source.gray(), dpi.value_or(kUsualDpi)); });
  const PaperStages traced = unlocked([&] { return trace_paper_stages(ridges, options); });
  std::vector<int> anchors;
  for (const auto [x, y] : traced.anchors) anchors.insert(anchors.end(), {x, y});
  return record({{"ridge_map", to_numpy(std::move(ridges))},
                 {"ridge_fraction", traced.ridge_fraction},
                 {"anchors", to_numpy(std::move(anchors), {traced.anchors.size(), 2})},
                 {"ridge_distance", to_numpy(traced.ridge.distance)},
                 {"valley_distance", to_numpy(traced.valley.distance)},
                 {"betti", to_numpy(betti_vector(traced))},
                 {"persistence_image", to_numpy(persistence_image_vector(traced))},
                 {"topolr", to_numpy(topolr_vector(traced))}});
}

Record transport_plan(const Template& a, const Template& b) {
  const auto features_of = [](const Template& found) {
    Specimen specimen = prepare(found, {&kPaperExtractor}, {});
    require(specimen.has({&kPaperExtractor}), "the template was not extracted for lpot");
    return specimen.captures.front();
  };
  LpotMatch match = unlocked(
      [&] { return match_lpot(paper_features(features_of(a)).lpot, paper_features(features_of(b)).lpot); });
  return record({{"score", match.score},
                 {"costs", to_numpy(std::move(match.costs))},
                 {"plan", to_numpy(std::move(match.plan))},
                 {"dustbin_share", match.dustbin_share}});
}

Record iris_features(nb::handle image, std::string_view grid) {
  const Source source(image);
  IrisGridFeatures cells =
      unlocked([&] { return iris_grid_features(strip_of(source.gray()), parse_iris_grid(grid)); });
  return record({{"vector", to_numpy(iris_feature_vector(cells))},
                 {"foreground", to_numpy(std::move(cells.foreground))},
                 {"betti0", to_numpy(std::move(cells.betti0))},
                 {"betti1", to_numpy(std::move(cells.betti1))},
                 {"ratio", to_numpy(std::move(cells.ratio))}});
}

NumpyArray<std::uint8_t> unwrap_eye(nb::handle photo) {
  const Source source(photo);
  return to_numpy(unlocked([&] { return masked_strip(find_eye(source.gray())); }));
}

}  // namespace

void bind_stages(nb::module_& module) {
  module.def("vortex_stages", vortex_stages, "image"_a, nb::kw_only(), "dpi"_a = nb::none(),
             "The default matcher's grids. A row of `vortices` is x, y, direction, robustness and weight.");
  module.def("paper_stages", paper_stages, "image"_a, nb::kw_only(), "dpi"_a = nb::none(),
             "complex"_a = name_in(kComplexes, PaperOptions().complex),
             "The fingerprint paper's ridge map and vectors.");
  module.def("match_lpot", transport_plan, "a"_a, "b"_a,
             "The transport plan behind the lpot score of two templates.");
  module.def("iris_features", iris_features, "image"_a, "grid"_a = name_of(IrisGrid()),
             "The iris paper's Betti numbers of each cell, of an eye or a strip.");
  module.def("unwrap_eye", unwrap_eye, "photo"_a,
             "The iris of an eye as a strip, with plain grey for what is hidden.");
}

}  // namespace topoprint::python

#include "operations.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "fingerprint/vortex/screen.hpp"
#include "iris/grid_features.hpp"
#include "learn/pca.hpp"
#include "study/iris/min_max.hpp"
#include "study/iris/multinomial_logistic.hpp"
#include "topoprint/base/names.hpp"
#include "topoprint/fingerprint/vortex/compare.hpp"
#include "topoprint/image/decode.hpp"
#include "topoprint/image/distance_transform.hpp"
#include "topoprint/matching/gallery.hpp"
#include "topoprint/topology/distance.hpp"
#include "topoprint/topology/simplicial.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint::bench {
namespace {

// Prints come finger by finger, and strips subject by subject.
constexpr std::size_t kPrintsPerFinger = 8;
constexpr int kStripsPerSubject = 5;
constexpr std::size_t kProbes = 8;
constexpr int kLpotBins = 30 * 30;

auto convert(const Inputs& inputs, auto function) {
  std::vector<decltype(function(inputs[0]))> results;
  std::ranges::transform(inputs, std::back_inserter(results), function);
  return results;
}

Work each(const Inputs& inputs, const auto& function) {
  return {inputs.size(),
          [&inputs, function](std::size_t i) { return static_cast<double>(function(inputs[i])); }};
}

enum class Pairs { all, genuine, in_turn };

Work each_pair(auto items, Pairs which, const auto& function) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t a = 0; a < items.size(); ++a) {
    for (std::size_t b = a + 1; b < items.size(); ++b) {
      const std::size_t group = which == Pairs::in_turn ? 2 : kPrintsPerFinger;
      if (which == Pairs::all || a / group == b / group) pairs.emplace_back(a, b);
    }
  }
  return {pairs.size(), [pairs, function, items = std::move(items)](std::size_t i) {
            return static_cast<double>(function(items[pairs[i].first], items[pairs[i].second]));
          }};
}

/// A diagram travels as a row of births over a row of deaths.
Diagram diagram_of(const Image& image) {
  const auto& rows = std::get<Grid<float>>(image);
  Diagram diagram(rows.width);
  for (int i = 0; i < rows.width; ++i) diagram[i] = {rows(i, 0), rows(i, 1)};
  return diagram;
}

Work each_diagram(const Inputs& inputs, auto function) {
  return {inputs.size(), [function, diagrams = convert(inputs, diagram_of)](std::size_t i) {
            return static_cast<double>(function(diagrams[i]));
          }};
}

LpotFeatures lpot_of(const Image& print) {
  return lpot_features(trace_paper_stages(paper_ridge_map(to_gray(print))));
}
VortexPrint vortices_of(const Image& print) { return extract_vortex_print(to_gray(print)); }
std::vector<float> iris_vector_of(const Image& strip) {
  return iris_feature_vector(iris_grid_features(to_gray(strip)));
}

std::size_t count_pairs(const Persistence& pairs) {
  return pairs.h0.size() + pairs.h1.size() + pairs.h2.size();
}

template <unsigned Threads>
Work persistence(const Inputs& inputs) {
  return each(inputs, [](const Image& image) {
    return count_pairs(compute_persistence(image, {}, {.threads = Threads}));
  });
}

/// A cube travels as its slices, one below the other.
Work volume_persistence(const Inputs& inputs) {
  return each(inputs, [](ArrayView cube) {
    cube.shape = {cube.shape.width, cube.shape.width, cube.shape.width};
    return count_pairs(compute_persistence(cube));
  });
}

Work distances_to_set(const Inputs& inputs) {
  return each(inputs, [](const Image& set) { return distance_transform(std::get<Mask>(set)).values.back(); });
}

template <DiagramMetric Metric, int Order = 1, int PercentError = 0>
Work distance(const Inputs& inputs) {
  return each_pair(convert(inputs, diagram_of), Pairs::in_turn, [](const Diagram& a, const Diagram& b) {
    return diagram_distance(a, b, {.metric = Metric, .order = Order, .relative_error = PercentError / 100.0});
  });
}

Work silhouettes(const Inputs& inputs) {
  return each_diagram(inputs, [](const Diagram& diagram) { return silhouette(diagram, {0, 255, 100})[50]; });
}

Work entropies(const Inputs& inputs) { return each_diagram(inputs, persistence_entropy); }

Work betti_curves(const Inputs& inputs) {
  return each_diagram(inputs, [](const Diagram& diagram) { return betti_curve(diagram, {0, 255, 100})[50]; });
}

Work landscapes(const Inputs& inputs) {
  return each_diagram(inputs,
                      [](const Diagram& diagram) { return landscape(diagram, {0, 255, 100}, 5).values[50]; });
}

Work persistence_images(const Inputs& inputs) {
  return each_diagram(inputs, [](const Diagram& diagram) {
    return persistence_image(diagram, {.birth_high = 255, .max_persistence = 255, .sigma = 12}).values[10];
  });
}

/// A cloud travels as a row for each point.
Work rips(const Inputs& inputs) {
  return each(inputs, [](const Image& cloud) {
    const auto pairs =
        rips_persistence(map_pixels([](float x) { return double{x}; }, std::get<Grid<float>>(cloud)));
    return pairs[0].size() + pairs[1].size();
  });
}

/// A file travels as one row of bytes.
Work decoding(const Inputs& inputs) {
  return each(inputs,
              [](const Image& file) { return decode_array(std::get<Mask>(file).values).shape.size(); });
}

Work extraction(const Inputs& inputs) {
  return each(inputs, [](const Image& image) { return Matcher().extract(image).captures().size(); });
}

Work verification(const Inputs& inputs) {
  return each_pair(
      convert(inputs, [](const Image& image) { return Matcher().extract(image); }), Pairs::all,
      [matcher = Matcher()](const Template& a, const Template& b) { return matcher.verify(a, b).score; });
}

Work enhancement(const Inputs& inputs) {
  return each(inputs, [](const Image& print) { return enhance_ridges(to_gray(print)).size(); });
}

Work paper_features(const Inputs& inputs) {
  return each(inputs, [matcher = Matcher({.method = "fusion"})](const Image& print) {
    return matcher.extract(print).captures().size();
  });
}

Work lpot(const Inputs& inputs) {
  return each_pair(convert(inputs, lpot_of), Pairs::all,
                   [](const auto& a, const auto& b) { return lpot_score(a, b); });
}

Work vortex_extraction(const Inputs& inputs) {
  return each(inputs, [](const Image& print) { return vortices_of(print).vortices.size(); });
}

template <Pairs Which>
Work vortex_comparison(const Inputs& inputs) {
  return each_pair(convert(inputs, vortices_of), Which,
                   [](const auto& a, const auto& b) { return compare_vortex_prints(a, b)[0]; });
}

Work vortex_screening(const Inputs& inputs) {
  const auto both_sides = [](const Image& image) {
    const VortexPrint print = vortices_of(image);
    return std::pair(VortexProbe(print), vortex_code(print));
  };
  return each_pair(convert(inputs, both_sides), Pairs::all,
                   [](const auto& a, const auto& b) { return a.first.likeness(b.second); });
}

/// The first few prints are the probes, and the rest are the gallery.
Work vortex_search(const Inputs& inputs) {
  auto prints = convert(inputs, [](const Image& print) { return Matcher().extract(print); });
  Gallery gallery;
  for (std::size_t i = kProbes; i < prints.size(); ++i) gallery.add(std::to_string(i), prints[i]);
  return {kProbes, [prints, gallery](std::size_t probe) {
            return static_cast<double>(gallery.search(prints[probe], {}, {.threads = 1}).front().index);
          }};
}

Work iris_features(const Inputs& inputs) {
  return each(inputs, [](const Image& strip) { return iris_vector_of(strip)[0]; });
}

Grid<float> iris_rows(const Inputs& strips) {
  Grid<float> rows;
  for (const auto& vector : convert(strips, iris_vector_of)) {
    rows.values.insert(rows.values.end(), vector.begin(), vector.end());
    rows.width = static_cast<int>(vector.size());
    ++rows.height;
  }
  return rows;
}

/// The accuracy with one impression of each subject held out.
double iris_accuracy(const Grid<float>& rows, int impression) {
  Grid<float> known(rows.width, 0), held_out(rows.width, 0);
  std::vector<int> labels;
  for (int i = 0; i < rows.height; ++i) {
    Grid<float>& side = i % kStripsPerSubject == impression ? held_out : known;
    side.values.insert(side.values.end(), rows.row(i), rows.row(i) + rows.width);
    ++side.height;
    if (&side == &known) labels.push_back(i / kStripsPerSubject);
  }
  const auto scaler = fit_min_max(known);
  known = scale_features(scaler, known);
  const auto pca = fit_pca(known);
  const auto model = fit_multinomial_logistic(pca.scores, labels);
  const auto guesses = classify(model, project(pca, scale_features(scaler, held_out)));
  double right = 0;
  for (int subject = 0; subject < held_out.height; ++subject) right += guesses[subject] == subject ? 1 : 0;
  return right / held_out.height;
}

Work iris_run(const Inputs& inputs) {
  return {2,
          [rows = iris_rows(inputs)](std::size_t run) { return iris_accuracy(rows, static_cast<int>(run)); }};
}

/// One row an anchor: its position, then both of its persistence images in full.
Grid<float> lpot_rows(const Image& print) {
  const LpotFeatures features = lpot_of(print);
  Grid<float> rows(2 + 2 * kLpotBins, static_cast<int>(features.positions.size()));
  for (int anchor = 0; anchor < rows.height; ++anchor) {
    rows(0, anchor) = features.positions[anchor].x;
    rows(1, anchor) = features.positions[anchor].y;
    for (const auto& [first, channel] : {std::pair{2, &features.ridge}, {2 + kLpotBins, &features.valley}}) {
      for (int i = 0; i < channel->values.height; ++i) {
        rows(first + channel->bins[i], anchor) = channel->values(anchor, i);
      }
    }
  }
  return rows;
}

constexpr auto kOperations = std::to_array<Named<Work (*)(const Inputs&)>>({
    {"persistence", persistence<1>},
    {"persistence-two-threads", persistence<2>},
    {"volume-persistence", volume_persistence},
    {"distance-transform", distances_to_set},
    {"bottleneck", distance<DiagramMetric::bottleneck>},
    {"wasserstein-1", distance<DiagramMetric::wasserstein>},
    {"wasserstein-2", distance<DiagramMetric::wasserstein, 2>},
    {"wasserstein-near", distance<DiagramMetric::wasserstein, 1, 1>},
    {"sliced", distance<DiagramMetric::sliced>},
    {"silhouette", silhouettes},
    {"entropy", entropies},
    {"betti-curve", betti_curves},
    {"landscape", landscapes},
    {"persistence-image", persistence_images},
    {"rips", rips},
    {"decode", decoding},
    {"extract", extraction},
    {"verify", verification},
    {"enhance", enhancement},
    {"paper-features", paper_features},
    {"lpot", lpot},
    {"vortex-extract", vortex_extraction},
    {"vortex-compare", vortex_comparison<Pairs::all>},
    {"vortex-genuine", vortex_comparison<Pairs::genuine>},
    {"vortex-screen", vortex_screening},
    {"vortex-search", vortex_search},
    {"iris-features", iris_features},
    {"iris-run", iris_run},
});

}  // namespace

Work prepare(std::string_view operation, const Inputs& inputs) {
  return find_named(kOperations, operation, "operation").value(inputs);
}

std::vector<Grid<float>> features_for_peer(std::string_view operation, const Inputs& inputs) {
  return operation == "lpot" ? convert(inputs, lpot_rows) : std::vector{iris_rows(inputs)};
}

}  // namespace topoprint::bench

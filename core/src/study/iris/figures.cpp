#include <algorithm>

#include "image/resample.hpp"
#include "learn/pca.hpp"
#include "study/iris/cohort.hpp"
#include "study/iris/min_max.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kScatterSubjects = 10;  ///< As in the paper: more colours cannot be told apart.

/// The mean of β0 (0), β1 (1) or their ratio (2) in each cell.
Grid<float> mean_map(const IrisCohort& cohort, const std::vector<std::size_t>& samples, IrisGrid grid,
                     int feature) {
  Grid<float> sums(grid.columns, grid.rows);
  for (const std::size_t sample : samples) {
    for (std::size_t cell = 0; cell < sums.size(); ++cell) {
      sums.values[cell] += cohort.samples[sample].figure_features[3 * cell + feature];
    }
  }
  return map_pixels([&](float sum) { return sum / static_cast<float>(samples.size()); }, sums);
}

}  // namespace

IrisFigures iris_figures(const IrisCohort& cohort, const std::vector<LabelledFile>& files, IrisGrid grid) {
  const auto file_of = [&](std::size_t sample) { return cohort.samples[sample].file; };
  auto shown = cohort.subjects;
  std::ranges::sort(shown, {}, [&](const auto& own) { return file_of(std::ranges::min(own, {}, file_of)); });
  shown.resize(std::min(shown.size(), kScatterSubjects));

  std::vector<std::size_t> samples;
  for (const auto& own : shown) samples.insert(samples.end(), own.begin(), own.end());
  const auto features = stack_iris_samples(
      samples, [&](std::size_t sample) -> const auto& { return cohort.samples[sample].figure_features; });
  const auto scaled = scale_features(fit_min_max(features), features);
  // Features that vary in fewer than two directions leave an axis at 0.
  const auto places = crop(project(fit_pca(scaled, {.components = 2}), scaled), {0, 0}, 2, scaled.height);

  IrisFigures figures{.subject = files[file_of(samples[0])].identity,
                      .betti0 = mean_map(cohort, shown[0], grid, 0),
                      .betti1 = mean_map(cohort, shown[0], grid, 1),
                      .ratio = mean_map(cohort, shown[0], grid, 2)};
  int row = 0;
  for (const auto& own : shown) {
    figures.scatter.push_back({.subject = files[file_of(own[0])].identity});
    for (std::size_t i = 0; i < own.size(); ++i, ++row) {
      figures.scatter.back().strips.push_back({places(0, row), places(1, row)});
    }
  }
  return figures;
}

}  // namespace topoprint

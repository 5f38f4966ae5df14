#include "study/iris/cohort.hpp"

#include <algorithm>
#include <map>

#include "base/random.hpp"
#include "image/resample.hpp"
#include "iris/capture.hpp"
#include "matching/iris_methods.hpp"

namespace topoprint {
namespace {

constexpr int kCnnSide = 64;  ///< Pixels, as in the paper.

IrisSample describe(const GrayImage& image, const IrisBenchmarkOptions& options) {
  const GrayImage strip = strip_of(image);
  const auto features_on = [&](IrisGrid grid) {
    return iris_feature_vector(iris_grid_features(strip, grid));
  };
  const IrisGrid first_grid = options.experiments[0].grid;
  IrisSample sample{.checksum = hash_values(image.values, image.width),
                    .figure_features = features_on(first_grid)};
  for (const IrisExperiment& experiment : options.experiments) {
    auto& input = sample.inputs.emplace_back();
    if (experiment.uses_grid()) {
      input = experiment.grid == first_grid ? sample.figure_features : features_on(experiment.grid);
    } else if (experiment.classifier == IrisClassifier::cnn) {
      input = map_pixels([](float gray) { return gray / 255; }, resize(strip, kCnnSide, kCnnSide)).values;
    } else {
      sample.code = euler_code(record_of(capture_iris(image)).curves, iris_population_mean(options.model));
    }
  }
  return sample;
}

std::vector<IrisSample> describe_all(const Dataset& dataset, const IrisBenchmarkOptions& options,
                                     const Execution& execution, std::vector<Failure>& failures) {
  const auto& files = dataset.files;
  std::vector<IrisSample> described(files.size());
  const auto errors =
      load_each(files.size(), dataset.images, execution, [&](std::size_t file, const Input& input) {
        described[file] = describe(pixels_of(input), options);
        described[file].file = file;
      });

  std::vector<IrisSample> usable;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (errors[file]) {
      failures.push_back({files[file].name, errors[file]->what()});
    } else {
      usable.push_back(std::move(described[file]));
    }
  }
  if (usable.empty() && !files.empty()) {
    throw Error(errors[0]->code(), "no image is usable; " + files[0].name + ": " + errors[0]->what());
  }
  return usable;
}

std::vector<std::string> find_in_training_set(const std::vector<IrisSample>& samples,
                                              const std::vector<LabelledFile>& files,
                                              const ModelData& model) {
  std::vector<std::string> names;
  for (const IrisSample& sample : samples) {
    const bool uses_model = sample.code.rings.size() > 0;
    if (uses_model && model.was_trained_on(sample.checksum)) names.push_back(files[sample.file].name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

IrisCohort gather_iris_cohort(const Dataset& dataset, const IrisBenchmarkOptions& options,
                              const Execution& execution, IrisBenchmark& record) {
  const auto& files = dataset.files;
  check_dataset_size(files.size());
  IrisCohort cohort;
  auto usable = describe_all(dataset, options, execution, record.failures);
  std::vector<std::uint64_t> checksums(files.size());
  for (const IrisSample& sample : usable) checksums[sample.file] = sample.checksum;
  for (const auto& group : find_duplicates(checksums)) record.duplicates.push_back(names_of(files, group));

  std::map<std::string, int> counts;
  for (const IrisSample& sample : usable) ++counts[files[sample.file].identity];
  for (const auto& [subject, count] : counts) {
    if (count == 1) record.single_strip_subjects.push_back(subject);
  }
  std::ranges::stable_sort(usable, {}, &IrisSample::checksum);
  std::map<std::string, int> numbers;
  for (IrisSample& sample : usable) {
    const std::string& subject = files[sample.file].identity;
    if (counts[subject] == 1) continue;
    sample.subject = numbers.try_emplace(subject, static_cast<int>(numbers.size())).first->second;
    cohort.subjects.resize(numbers.size());
    cohort.subjects[sample.subject].push_back(cohort.samples.size());
    cohort.samples.push_back(std::move(sample));
  }
  if (cohort.subjects.size() < 2) {
    throw Error(ErrorCode::unusable_dataset,
                "an iris benchmark needs two or more subjects with two or more strips each, and found " +
                    std::to_string(cohort.subjects.size()) + "; name the files like 001_1.bmp, 001_2.bmp");
  }
  record.in_training_set = find_in_training_set(cohort.samples, files, options.model);
  record.strips = cohort.samples.size();
  record.subjects = cohort.subjects.size();
  return cohort;
}

Grid<float> stack_iris_samples(const std::vector<std::size_t>& samples,
                               const std::function<const std::vector<float>&(std::size_t)>& row) {
  Grid<float> stacked(static_cast<int>(row(samples[0]).size()), static_cast<int>(samples.size()));
  for (int y = 0; y < stacked.height; ++y) std::ranges::copy(row(samples[y]), stacked.row(y));
  return stacked;
}

}  // namespace topoprint

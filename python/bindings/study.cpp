#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include <tuple>

#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "study/identities.hpp"
#include "study/iris/report.hpp"
#include "study/training.hpp"
#include "values.hpp"

namespace topoprint::python {
namespace {

using Text = std::optional<std::string>;
/// A sample in plain values: its checksum, its template if it has one, and each extractor's failure.
using PlainSample =
    std::tuple<std::uint64_t, std::optional<Template>, std::vector<std::pair<std::string, std::string>>>;

Reading read_names(const std::vector<nb::bytes>& names, const Text& pattern, const Text& labels,
                   const Text& range, bool needs_pairs) {
  std::vector<std::string> paths;
  paths.reserve(names.size());
  for (const nb::bytes& name : names) paths.emplace_back(name.c_str(), name.size());
  IdentityOptions options{
      .pattern = pattern.value_or(""), .range = range.value_or(""), .needs_pairs = needs_pairs};
  if (labels) options.labels = parse_labels(*labels);
  return read_identities(paths, options);
}

Sample sample_of(const PlainSample& plain) {
  const auto& [checksum, found, failures] = plain;
  Sample sample{checksum, found};
  for (const auto& [extractor, cause] : failures) sample.failures.push_back({extractor, cause});
  return sample;
}

Record describe(const Report& report) {
  nb::dict files;
  for (const OutputFile& file : report_files(report)) {
    std::string content;
    file.write([&](std::string_view piece) { content += piece; });
    files[file.name.c_str()] = nb::bytes(content.data(), content.size());
  }
  nb::list warnings;
  for (const std::string& warning : report.warnings) warnings.append(to_text(warning));
  return record({{"text", to_text(report_text(report))}, {"warnings", warnings}, {"files", files}});
}

/// A benchmark under one model. Files are numbered as the reading lists them.
struct Job {
  Reading reading;
  BenchmarkPlan plan;
  Model model;

  [[nodiscard]] PlainSample extract(nb::handle image) const {
    const Source source(image);
    const Sample sample = unlocked([&] {
      Sample made;
      const auto errors = load_each(
          1, [&](std::size_t) { return source.input(); }, {.threads = 1},
          [&](std::size_t, const Input& input) {
            made = extract_sample(input, plan.options().methods, model.data(), plan.options().extraction);
          });
      if (errors[0]) made.failures.push_back({.cause = errors[0]->what()});
      return made;
    });
    PlainSample plain{sample.checksum, sample.found, {}};
    for (const auto& [extractor, cause] : sample.failures) std::get<2>(plain).emplace_back(extractor, cause);
    return plain;
  }

  [[nodiscard]] std::vector<float> score(std::size_t block,
                                         const std::vector<std::optional<Template>>& found) const {
    const auto files = plan.files_in(block);
    require(found.size() == files.size(), "a block needs one template for each of its files");
    std::vector<Specimen> specimens(plan.files().size());
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (found[i]) specimens[files[i]] = prepare(*found[i], needs_of(plan.options().methods), model.data());
    }
    return score_block(plan, block, specimens);
  }

  [[nodiscard]] Record report(const BenchmarkResult& result, const std::string& title) const {
    return describe(with_reading(report_of(result, {.title = title}), reading));
  }

  [[nodiscard]] Record summarise_all(const std::vector<PlainSample>& plain,
                                     const std::vector<std::vector<float>>& blocks, const std::string& title,
                                     unsigned threads) const {
    std::vector<Sample> samples(plain.size());
    std::ranges::transform(plain, samples.begin(), sample_of);
    return report(interruptibly(threads,
                                [&](const Execution& execution) {
                                  return summarise(plan, samples, blocks, model.data(), execution);
                                }),
                  title);
  }

  [[nodiscard]] Record run(const nb::callable& read, const std::string& title, unsigned threads) const {
    return report(interruptibly(threads,
                                [&](const Execution& execution) {
                                  return run_benchmark(plan, reading_with(read), model.data(), execution);
                                }),
                  title);
  }
};

void plan_job(Job* place, const Reading& reading, const std::vector<std::string>& methods,
              std::string_view protocol, const Text& folds, const Text& complex, std::optional<double> dpi,
              std::uint64_t seed, const Text& model) {
  BenchmarkOptions options{
      .protocol = named(kProtocols, protocol, "protocol"), .extraction = {.dpi = dpi}, .seed = seed};
  options.methods = select_methods(methods, options.protocol == Protocol::folds);
  if (folds) options.folds = parse_folds(*folds);
  if (complex) options.extraction.complex = named(kComplexes, *complex, "complex");
  Job job{reading, BenchmarkPlan(reading.files, options), model ? Model::from_json(*model) : Model()};
  check_model_suits(job.plan, job.model.data());
  std::construct_at(place, std::move(job));
}

/// A name, the files, and what reads each.
using PlainSet = std::tuple<std::string, Reading, nb::callable>;

Dataset dataset_of(const PlainSet& set) {
  return {std::get<0>(set), std::get<1>(set).files, reading_with(std::get<2>(set))};
}

std::pair<Model, std::vector<nb::str>> train_on(const std::optional<Model>& start,
                                                const std::vector<PlainSet>& given,
                                                const std::vector<std::string>& methods,
                                                std::optional<double> dpi, unsigned threads) {
  std::vector<Dataset> sets(given.size());
  std::ranges::transform(given, sets.begin(), dataset_of);
  ModelData model = start ? start->data() : ModelData();
  std::vector<nb::str> left_out;
  for (const Failure& failure : interruptibly(threads, [&](const Execution& execution) {
         return train(model, sets, select_methods(methods, false), {.dpi = dpi}, execution);
       }))
    left_out.push_back(to_text(failure.file + ": " + failure.cause));
  return {Model(std::move(model)), left_out};
}

Record iris_benchmark(const PlainSet& set, std::string_view classifier, std::string_view grid, int runs,
                      std::uint64_t seed, unsigned threads) {
  const IrisBenchmarkOptions options{
      .experiments = {{named(kIrisClassifiers, classifier, "classifier"), parse_iris_grid(grid), runs}},
      .seed = seed,
      .model = Model().data()};
  const Dataset dataset = dataset_of(set);
  const auto result = interruptibly(
      threads, [&](const Execution& execution) { return benchmark_iris(dataset, options, execution); });
  return describe(report_of(result, {.title = dataset.name}));
}

}  // namespace

void bind_study(nb::module_& module) {
  module.attr("HEAD_BYTES") = kStrayHeadBytes;
  module.def("is_stray", [](const nb::bytes& name, const nb::bytes& head) {
    return is_stray({name.c_str(), name.size()}, span_of(head));
  });
  nb::class_<Reading>(module, "Reading")
      .def(nb::new_(&read_names), "names"_a, "pattern"_a.none(), "labels"_a.none(), "range"_a.none(),
           "needs_pairs"_a)
      .def_ro("sources", &Reading::sources)
      .def_prop_ro("identities", [](const Reading& self) {
        std::vector<nb::str> identities;
        identities.reserve(self.files.size());
        for (const LabelledFile& file : self.files) identities.push_back(to_text(file.identity));
        return identities;
      });
  module.def("default_methods", [](std::size_t files, const nb::callable& read) {
    return unlocked([&] { return modality_of(files, reading_with(read)).default_methods; });
  });
  nb::class_<Job>(module, "Job")
      .def("__init__", plan_job, "reading"_a, "methods"_a, "protocol"_a, "folds"_a.none(), "complex"_a.none(),
           "dpi"_a.none(), "seed"_a, "model"_a.none())
      .def_prop_ro("block_count", [](const Job& self) { return self.plan.block_count(); })
      .def("files_in", [](const Job& self, std::size_t block) { return self.plan.files_in(block); })
      .def("extract", &Job::extract)
      .def("score", &Job::score, nb::call_guard<nb::gil_scoped_release>())
      .def("summarise", &Job::summarise_all)
      .def("run", &Job::run);
  module.def("train", train_on, "start"_a.none(), "sets"_a, "methods"_a, "dpi"_a.none(), "threads"_a);
  module.def("iris_benchmark", iris_benchmark);
}

}  // namespace topoprint::python

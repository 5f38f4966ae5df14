#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include <tuple>

#include "folder.hpp"
#include "store/files.hpp"
#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "study/iris/report.hpp"
#include "study/training.hpp"

namespace topoprint::python {
namespace {

using Text = std::optional<std::string>;
/// A sample in plain values: its checksum, its template if it has one, and each extractor's failure.
using PlainSample =
    std::tuple<std::uint64_t, std::optional<Template>, std::vector<std::pair<std::string, std::string>>>;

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
  return record(
      {{"text", to_text(report_text(report))}, {"warnings", to_texts(report.warnings)}, {"files", files}});
}

ExtractOptions extraction_of(const Text& complex, std::optional<double> dpi) {
  ExtractOptions options{.dpi = dpi};
  if (complex) options.complex = named(kComplexes, *complex, "complex");
  return options;
}

/// The two steps of a benchmark that other machines can take. It knows nothing of the data set.
struct Worker {
  MethodList methods;
  ExtractOptions extraction;
  Model model;

  Worker(const std::vector<std::string>& names, const Text& complex, std::optional<double> dpi,
         const Text& json)
      : methods(select_methods(names, /*with_controls=*/false)),
        extraction(extraction_of(complex, dpi)),
        model(json ? Model::from_json(*json) : Model()) {}

  [[nodiscard]] PlainSample extract(const nb::bytes& file) const {
    const Sample sample = unlocked([&] {
      return sample_from([&] { return decode_input(span_of(file)); }, methods, model.data(), extraction);
    });
    PlainSample plain{sample.checksum, sample.found, {}};
    for (const auto& [extractor, cause] : sample.failures) std::get<2>(plain).emplace_back(extractor, cause);
    return plain;
  }

  [[nodiscard]] std::vector<float> measure(const std::vector<std::optional<Template>>& found,
                                           const std::vector<FilePair>& pairs) const {
    require(std::ranges::all_of(
                pairs, [&](FilePair pair) { return std::max(pair.first, pair.second) < found.size(); }),
            "a block needs one template for each of its files");
    std::vector<Specimen> specimens(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i]) specimens[i] = prepare(*found[i], needs_of(methods), model.data());
    }
    return Scorer(methods).measure_each(specimens, pairs);
  }
};

/// A benchmark of one folder under one model.
struct Job {
  Folder folder;
  BenchmarkPlan plan;
  Model model;

  [[nodiscard]] std::vector<std::string_view> method_names() const {
    std::vector<std::string_view> names;
    std::ranges::transform(plan.options().methods, std::back_inserter(names), &Method::name);
    return names;
  }

  [[nodiscard]] Record report(unsigned threads,
                              const std::function<BenchmarkResult(const Execution&)>& find) const {
    const BenchmarkResult result = interruptibly(threads, find);
    return describe(with_reading(report_of(result, {.title = folder.name}), folder.reading));
  }

  [[nodiscard]] Record summarise_all(const std::vector<PlainSample>& plain,
                                     const std::vector<std::vector<float>>& blocks, unsigned threads) const {
    std::vector<Sample> samples(plain.size());
    std::ranges::transform(plain, samples.begin(), sample_of);
    return report(threads,
                  [&](const Execution& how) { return summarise(plan, samples, blocks, model.data(), how); });
  }

  [[nodiscard]] Record run(unsigned threads) const {
    return report(
        threads, [&](const Execution& how) { return run_benchmark(plan, folder.images, model.data(), how); });
  }
};

void plan_job(Job* place, const Folder& folder, const std::vector<std::string>& methods,
              std::string_view protocol, const std::optional<std::filesystem::path>& folds,
              const Text& complex, std::optional<double> dpi, std::uint64_t seed,
              const std::optional<Model>& model) {
  BenchmarkOptions options{.protocol = named(kProtocols, protocol, "protocol"),
                           .extraction = extraction_of(complex, dpi),
                           .seed = seed};
  options.methods = select_methods(
      methods.empty() ? modality_of(folder.files.size(), folder.images).default_methods : methods,
      options.protocol == Protocol::folds);
  if (folds) options.folds = naming(*folds, [&] { return parse_folds(store::read_text(*folds)); });
  Job job{folder, BenchmarkPlan(folder.files, options), model.value_or(Model())};
  check_model_suits(job.plan, job.model.data());
  std::construct_at(place, std::move(job));
}

std::pair<Model, std::vector<nb::str>> train_on(const std::optional<Model>& start,
                                                const std::vector<Folder>& folders,
                                                const std::vector<std::string>& methods,
                                                std::optional<double> dpi, unsigned threads) {
  const std::vector<Dataset> sets(folders.begin(), folders.end());
  ModelData model = start ? start->data() : ModelData();
  std::vector<nb::str> left_out;
  for (const Failure& failure : interruptibly(threads, [&](const Execution& execution) {
         return train(model, sets, methods_to_train(methods, sets), {.dpi = dpi}, execution);
       }))
    left_out.push_back(to_text(failure_warning(failure, "is left out")));
  return {Model(std::move(model)), left_out};
}

Record iris_benchmark(const Folder& folder, std::string_view classifier, std::string_view grid,
                      std::optional<int> runs, std::uint64_t seed, unsigned threads) {
  const IrisClassifier chosen = named(kIrisClassifiers, classifier, "classifier");
  const IrisBenchmarkOptions options{
      .experiments = {{chosen, parse_iris_grid(grid), runs.value_or(default_runs(chosen))}},
      .seed = seed,
      .model = Model().data()};
  const auto result = interruptibly(
      threads, [&](const Execution& execution) { return benchmark_iris(folder, options, execution); });
  return describe(with_reading(report_of(result, {.title = folder.name}), folder.reading));
}

}  // namespace

void bind_study(nb::module_& module) {
  bind_folder(module);
  nb::class_<Worker>(module, "Worker")
      .def(nb::init<const std::vector<std::string>&, const Text&, std::optional<double>, const Text&>(),
           "methods"_a, "complex"_a.none(), "dpi"_a.none(), "model"_a.none())
      .def("extract", &Worker::extract)
      .def("measure", &Worker::measure, nb::call_guard<nb::gil_scoped_release>());
  nb::class_<Job>(module, "Job")
      .def("__init__", plan_job, "folder"_a, "methods"_a, "protocol"_a, "folds"_a.none(), "complex"_a.none(),
           "dpi"_a.none(), "seed"_a, "model"_a.none())
      .def_prop_ro("methods", &Job::method_names)
      .def_prop_ro("block_count", [](const Job& self) { return self.plan.block_count(); })
      .def("pairs_in", [](const Job& self, std::size_t block) { return self.plan.pairs_in(block); })
      .def("summarise", &Job::summarise_all)
      .def("run", &Job::run);
  module.def("train", train_on, "start"_a.none(), "folders"_a, "methods"_a, "dpi"_a.none(), "threads"_a);
  module.def("iris_benchmark", iris_benchmark, "folder"_a, "classifier"_a, "grid"_a, "runs"_a.none(),
             "seed"_a, "threads"_a);
}

}  // namespace topoprint::python

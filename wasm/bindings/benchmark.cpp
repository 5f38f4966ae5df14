#include "shared.hpp"
#include "study/benchmark_output.hpp"
#include "study/folds_csv.hpp"
#include "study/identities.hpp"

namespace topoprint::js {
namespace {

BenchmarkOptions read_options(const Argument& job) {
  BenchmarkOptions options{.extraction = read_extract_options(job)};
  job["protocol"].read_if_given(options.protocol, kProtocols);
  std::vector<std::string> methods;
  job["methods"].read_if_given(methods);
  options.methods = select_methods(methods, options.protocol == Protocol::folds);
  if (job["folds"].given()) options.folds = parse_folds(job["folds"].as<std::string>());
  return options;
}

BenchmarkPlan read_plan(const Argument& job) {
  return {label_files(job["files"].as<std::vector<std::string>>()), read_options(job)};
}

Features read_sample(const Argument& sample) {
  return sample["failure"].given() ? Features{.failure = sample["failure"].as<std::string>()}
                                   : read_features(sample);
}

val stray(const Argument& path, const Argument& head) {
  return val(is_stray(path.as<std::string>(), head.as<std::vector<std::uint8_t>>()));
}

val plan_benchmark(const Argument& job) {
  const BenchmarkPlan plan = read_plan(job);
  check_model_suits(plan, current_model());
  val blocks = val::array();
  for (std::size_t block = 0; block < plan.block_count(); ++block)
    blocks.set(block, array(plan.files_in(block)));
  return object(
      {{"identities", array(plan.files(), std::mem_fn(&LabelledFile::identity))}, {"blocks", blocks}});
}

val extract_sample(const Argument& image, const Argument& job) {
  const BenchmarkOptions options = read_options(job);
  return to_js(
      extract_leniently(read_gray(image), needs_of(options.methods), current_model(), options.extraction));
}

val score(const Argument& job, const Argument& block, const Argument& samples) {
  const BenchmarkPlan plan = read_plan(job);
  const auto files = plan.files_in(block.as<int>());
  const auto given = samples.items();
  require(given.size() == files.size(), "a block needs one sample for each file that the plan lists for it");
  std::vector<Features> features(plan.files().size());
  for (std::size_t i = 0; i < files.size(); ++i) features[files[i]] = read_sample(given[i]);
  return typed_array(score_block(plan, block.as<int>(), features));
}

val summary(const Argument& job, const Argument& samples, const Argument& blocks) {
  std::vector<Features> features;
  for (const Argument& sample : samples.items()) features.push_back(read_sample(sample));
  const BenchmarkResult result =
      summarise(read_plan(job), features, blocks.as<std::vector<std::vector<float>>>(), current_model());
  ReportOptions report;
  job["title"].read_if_given(report.title);
  val files = val::object();
  for (const OutputFile& file : benchmark_files(result, report)) {
    std::vector<std::uint8_t> bytes;
    file.write([&](std::string_view piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); });
    files.set(file.name, typed_array(bytes));
  }
  return object({{"summary", parse_json(summary_json(result, report))}, {"files", files}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(benchmark) {
  expose<stray>("isStray");
  expose<plan_benchmark>("planBenchmark");
  expose<extract_sample>("extractSample");
  expose<score>("scoreBlock");
  expose<summary>("summarise");
}

}  // namespace topoprint::js

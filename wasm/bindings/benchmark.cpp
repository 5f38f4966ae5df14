#include "shared.hpp"
#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "study/identities.hpp"

namespace topoprint::js {
namespace {

BenchmarkOptions read_options(const Argument& job) {
  BenchmarkOptions options{.extraction = read_extract_options(job)};
  job["protocol"].read_if_given(options.protocol, kProtocols);
  std::vector<std::string> methods;
  job["methods"].read_if_given(methods);
  if (methods.empty()) methods = finger_modality().default_methods;
  options.methods = select_methods(methods, options.protocol == Protocol::folds);
  if (job["folds"].given()) options.folds = parse_folds(job["folds"].as<std::string>());
  return options;
}

BenchmarkPlan read_plan(const Argument& job) {
  return {label_files(job["files"].as<std::vector<std::string>>()), read_options(job)};
}

Sample read_sample(const Argument& source) {
  if (source["failure"].given()) return {.failures = {{.cause = source["failure"].as<std::string>()}}};
  source.expect(source["featureBytes"].given(), "a result of extractSample");
  Sample sample{.found = std::get<Template>(read_input(source))};
  sample.checksum = sample.found->data().checksum;
  for (const Argument& failure :
       source["failures"].given() ? source["failures"].items() : std::vector<Argument>())
    sample.failures.push_back({failure["extractor"].as<std::string>(), failure["cause"].as<std::string>()});
  return sample;
}

val default_methods(const Argument& inputs) {
  const auto items = inputs.items();
  return array(
      modality_of(items.size(), [&](std::size_t i) { return read_input(items[i]); }).default_methods);
}

val stray(const Argument& path, const Argument& head) {
  return val(is_stray(path.as<std::string>(), head.as<std::vector<std::uint8_t>>()));
}

val plan_benchmark(const Argument& job) {
  const BenchmarkPlan plan = read_plan(job);
  check_model_suits(plan, current_model().data());
  val blocks = val::array();
  for (std::size_t block = 0; block < plan.block_count(); ++block)
    blocks.set(block, array(plan.files_in(block)));
  return object(
      {{"identities", array(plan.files(), std::mem_fn(&LabelledFile::identity))}, {"blocks", blocks}});
}

val sample_of(const Argument& input, const Argument& job) {
  const BenchmarkOptions options = read_options(job);
  const Sample sample =
      extract_sample(read_input(input), options.methods, current_model().data(), options.extraction);
  if (!sample.found) return object({{"failure", sample.failures.front().cause}});
  val result = to_js(*sample.found);
  result.set("failures", array(sample.failures, [](const ExtractorFailure& failure) {
               return object({{"extractor", failure.extractor}, {"cause", failure.cause}});
             }));
  return result;
}

val score(const Argument& job, const Argument& block, const Argument& samples) {
  const BenchmarkPlan plan = read_plan(job);
  const auto files = plan.files_in(block.as<int>());
  const auto given = samples.items();
  require(given.size() == files.size(), "a block needs one sample for each file that the plan lists for it");
  std::vector<Specimen> specimens(plan.files().size());
  const ExtractorList needs = needs_of(plan.options().methods);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (const auto found = read_sample(given[i]).found)
      specimens[files[i]] = prepare(*found, needs, current_model().data());
  }
  return typed_array(score_block(plan, block.as<int>(), specimens));
}

val summary(const Argument& job, const Argument& samples, const Argument& blocks) {
  std::vector<Sample> read;
  for (const Argument& sample : samples.items()) read.push_back(read_sample(sample));
  const BenchmarkResult result =
      summarise(read_plan(job), read, blocks.as<std::vector<std::vector<float>>>(), current_model().data());
  ReportOptions options;
  job["title"].read_if_given(options.title);
  const Report report = report_of(result, options);
  val files = val::object();
  for (const OutputFile& file : report_files(report)) {
    std::vector<std::uint8_t> bytes;
    file.write([&](std::string_view piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); });
    files.set(file.name, typed_array(bytes));
  }
  return object({{"summary", parse_json(report.summary_json)}, {"files", files}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(benchmark) {
  expose<stray>("isStray");
  expose<plan_benchmark>("planBenchmark");
  expose<default_methods>("defaultMethods");
  expose<sample_of>("extractSample");
  expose<score>("scoreBlock");
  expose<summary>("summarise");
}

}  // namespace topoprint::js

#include "matching/strays.hpp"
#include "readings.hpp"
#include "shared.hpp"
#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "study/pairs_csv.hpp"

namespace topoprint::js {
namespace {

BenchmarkOptions read_options(const Argument& job) {
  BenchmarkOptions options{.extraction = read_extract_options(job)};
  if (job["pairs"].given()) options.protocol = Protocol::all_pairs;
  job["protocol"].read_if_given(options.protocol, kProtocols);
  std::vector<std::string> methods;
  job["methods"].read_if_given(methods);
  if (methods.empty()) methods = finger_modality().default_methods;
  options.methods = select_methods(methods, options.protocol == Protocol::folds);
  if (job["folds"].given()) options.folds = parse_folds(job["folds"].as<std::string>());
  return options;
}

struct Job {
  std::size_t paths = 0;  ///< How many files the job lists, those left out included.
  Reading reading;
  BenchmarkPlan plan;
};

Job plan_job(const Argument& job) {
  const auto paths = job["files"].as<std::vector<std::string>>();
  const IdentityOptions names = read_identity_options(job);
  BenchmarkOptions options = read_options(job);
  PairedFiles chosen = job["pairs"].given()
                           ? read_pairs(paths, parse_pairs(job["pairs"].as<std::string>()), names)
                           : PairedFiles{read_identities(paths, names)};
  job["ignored"].read_if_given(chosen.reading.ignored);
  options.pairs = std::move(chosen.pairs);
  return {paths.size(), chosen.reading, BenchmarkPlan(chosen.reading.files, std::move(options))};
}

/// A worker is handed the same job for block after block, and planning costs more than a block's pairs.
const Job& read_job(const Argument& job) {
  static std::optional<Job> last;
  static std::string last_key;
  const auto key = job["key"].as<std::string>();
  if (!last || key != last_key) {
    last = plan_job(job);
    last_key = key;
  }
  return *last;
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

val readings_of(const Argument& job) {
  const auto paths = job["files"].as<std::vector<std::string>>();
  auto readings = possible_readings(paths, read_identity_options(job));
  for (Reading& reading : readings) job["ignored"].read_if_given(reading.ignored);
  return array(readings, [&](const Reading& reading) { return to_js(reading, paths.size()); });
}

val plan_benchmark(const Argument& source) {
  const Job& job = read_job(source);
  check_model_suits(job.plan, current_model().data());
  val blocks = val::array();
  for (std::size_t block = 0; block < job.plan.block_count(); ++block)
    blocks.set(block, array(job.plan.files_in(block),
                            [&](std::uint32_t file) { return job.reading.sources[file]; }));
  const val reading = to_js(job.reading, job.paths);
  return object({{"identities", reading["identities"]}, {"reading", reading}, {"blocks", blocks}});
}

val sample_of(const Argument& input, const Argument& job) {
  const BenchmarkOptions options = read_options(job);
  const Sample sample = sample_from([&] { return read_input(input); }, options.methods,
                                    current_model().data(), options.extraction);
  if (!sample.found) return object({{"failure", sample.failures.front().cause}});
  val result = to_js(*sample.found);
  result.set("failures", array(sample.failures, [](const ExtractorFailure& failure) {
               return object({{"extractor", failure.extractor}, {"cause", failure.cause}});
             }));
  return result;
}

val score(const Argument& job, const Argument& block, const Argument& samples) {
  const BenchmarkPlan& plan = read_job(job).plan;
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
  const auto& [paths, reading, plan] = read_job(job);
  const auto given = samples.items();
  require(given.size() == paths, "there must be a sample for each file");
  std::vector<Sample> read;
  read.reserve(reading.sources.size());
  for (const std::size_t source : reading.sources) read.push_back(read_sample(given[source]));
  const BenchmarkResult result =
      summarise(plan, read, blocks.as<std::vector<std::vector<float>>>(), current_model().data());
  ReportOptions options;
  job["title"].read_if_given(options.title);
  const Report report = with_reading(report_of(result, options), reading);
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
  expose<readings_of>("readIdentities");
  expose<plan_benchmark>("planBenchmark");
  expose<default_methods>("defaultMethods");
  expose<sample_of>("extractSample");
  expose<score>("scoreBlock");
  expose<summary>("summarise");
}

}  // namespace topoprint::js

#include <cstdint>
#include <string>

#include "checks.hpp"
#include "study/evaluation.hpp"
#include "study/pairs_csv.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  const std::string text(data, data + size);
  const std::vector<std::string> paths{"a/1_1.png", "a/1_2.png", "b/1_1.png", "b/2_1.png", text};
  const auto check_reading = [&](const std::optional<Reading>& reading) {
    for (std::size_t file = 0; reading && file < reading->files.size(); ++file)
      test::check(reading->files[file].name == paths.at(reading->sources[file]), "a file keeps its place");
  };
  check_reading(test::unless_refused([&] { return read_identities(paths); }));
  check_reading(test::unless_refused([&] { return read_identities(paths, {.pattern = text}); }));
  check_reading(test::unless_refused([&] { return read_identities(paths, {.labels = parse_labels(text)}); }));
  check_reading(test::unless_refused([&] { return read_pairs(paths, parse_pairs(text), {}).reading; }));

  const std::vector<ScoreFileText> files{{"scores.csv", text}};
  const auto evaluation = test::unless_refused([&] { return evaluate(files, {}, {.threads = 1}); });
  if (!evaluation) return 0;
  for (const MethodResult& result : evaluation->results)
    test::check(result.mean.at("eer") >= 0 && result.mean.at("eer") <= 1, "an error rate is a fraction");
  return 0;
}

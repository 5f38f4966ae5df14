#include <cmath>

#include "base/text.hpp"
#include "study/benchmark_report.hpp"
#include "text/csv.hpp"

namespace topoprint {
namespace {

bool is_genuine(std::span<const LabelledFile> files, const ScoredPair& pair) {
  return files[pair.a].identity == files[pair.b].identity;
}

std::string score_text(double score, double failure) {
  return shortest(score == kFailedScore ? failure : score);
}

void write_scores_csv(const BenchmarkResult& result, const Sink& sink) {
  sink(kScoresHeader);
  for (const MethodResult& method : result.methods) write_score_rows(result.files, method, sink);
}

/// What goes before the score of each kind of pair; null leaves that kind out.
struct ScoreFile {
  std::string_view suffix;
  const char* genuine;
  const char* impostor;
  bool takes_nan = false;  ///< If not, a failure is just below the lowest score, which gives the same rates.
};

/// pyeer reads the first two, and bob.measure the third.
constexpr std::array<ScoreFile, 3> kScoreFiles{
    {{".genuine.txt", "", nullptr}, {".impostor.txt", nullptr, ""}, {".bob.txt", "1 ", "-1 ", true}}};

void write_score_file(const BenchmarkResult& result, const MethodResult& method, const ScoreFile& kind,
                      const Sink& sink) {
  const double failure = kind.takes_nan ? NAN : std::nextafter(method.histogram.low, kFailedScore);
  for (const FoldResult& fold : method.folds) {
    for (const ScoredPair& pair : fold.scores) {
      const char* label = is_genuine(result.files, pair) ? kind.genuine : kind.impostor;
      if (label != nullptr) sink(label + score_text(pair.score, failure) + "\n");
    }
  }
}

}  // namespace

void write_score_rows(std::span<const LabelledFile> files, const MethodResult& method, const Sink& sink) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const LabelledFile& file : files) names.push_back(csv_text(file.name) + ",");
  std::string line;
  for (const FoldResult& fold : method.folds) {
    const std::string start = csv_text(method.name) + "," + std::to_string(fold.fold) + ",";
    for (const ScoredPair& pair : fold.scores) {
      line.assign(start)
          .append(names[pair.a])
          .append(names[pair.b])
          .append(is_genuine(files, pair) ? "1," : "0,");
      sink(line.append(score_text(pair.score, NAN)).append("\n"));
    }
  }
}

std::vector<OutputFile> score_files(const BenchmarkResult& result) {
  std::vector<OutputFile> files{{"scores.csv", [&](const Sink& sink) { write_scores_csv(result, sink); }}};
  for (const MethodResult& method : result.methods) {
    for (const ScoreFile& kind : kScoreFiles) {
      files.push_back({std::string(method.name).append(kind.suffix),
                       [&](const Sink& sink) { write_score_file(result, method, kind, sink); }});
    }
  }
  return files;
}

std::vector<std::string> every_score_file() {
  std::vector<std::string> names;
  for (const Method& method : all_methods()) {
    for (const ScoreFile& kind : kScoreFiles) names.push_back(std::string(method.name).append(kind.suffix));
  }
  return names;
}

}  // namespace topoprint

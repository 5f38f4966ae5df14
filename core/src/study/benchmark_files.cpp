#include "base/text.hpp"
#include "study/benchmark_report.hpp"
#include "text/csv.hpp"

namespace topoprint {
namespace {

bool is_genuine(const BenchmarkResult& result, const ScoredPair& pair) {
  return result.files[pair.a].identity == result.files[pair.b].identity;
}

void write_scores_csv(const BenchmarkResult& result, const Sink& sink) {
  std::vector<std::string> names;
  names.reserve(result.files.size());
  for (const LabelledFile& file : result.files) names.push_back(csv_text(file.name) + ",");
  sink("method,fold,a,b,genuine,score\n");
  std::string line;
  for (const MethodResult& method : result.methods) {
    for (const FoldResult& fold : method.folds) {
      const std::string start = std::string(method.method->name) + "," + std::to_string(fold.fold) + ",";
      for (const ScoredPair& pair : fold.scores) {
        line.assign(start)
            .append(names[pair.a])
            .append(names[pair.b])
            .append(is_genuine(result, pair) ? "1," : "0,");
        sink(line.append(shortest(pair.score)).append("\n"));
      }
    }
  }
}

/// What goes before the score of each kind of pair; null leaves that kind out.
struct ScoreFile {
  std::string_view suffix;
  const char* genuine;
  const char* impostor;
};

/// pyeer reads the first two, and bob.measure the third.
constexpr std::array<ScoreFile, 3> kScoreFiles{
    {{".genuine.txt", "", nullptr}, {".impostor.txt", nullptr, ""}, {".bob.txt", "1 ", "-1 "}}};

void write_score_file(const BenchmarkResult& result, const MethodResult& method, const ScoreFile& kind,
                      const Sink& sink) {
  for (const FoldResult& fold : method.folds) {
    for (const ScoredPair& pair : fold.scores) {
      const char* label = is_genuine(result, pair) ? kind.genuine : kind.impostor;
      if (label != nullptr) sink(label + shortest(pair.score) + "\n");
    }
  }
}

}  // namespace

std::vector<OutputFile> score_files(const BenchmarkResult& result) {
  std::vector<OutputFile> files{{"scores.csv", [&](const Sink& sink) { write_scores_csv(result, sink); }}};
  for (const MethodResult& method : result.methods) {
    for (const ScoreFile& kind : kScoreFiles) {
      files.push_back({std::string(method.method->name).append(kind.suffix),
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

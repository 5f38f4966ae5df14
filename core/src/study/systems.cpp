#include "study/systems.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/naming.hpp"
#include "base/text.hpp"
#include "study/pairs_csv.hpp"
#include "study/score_rows.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

/// pyeer's files come in twos, whose names differ by these words.
constexpr auto kTwinWords = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"genuine", "impostor"}, {"genuine", "imposter"}, {"true", "false"}, {"gen", "imp"}});

/// The file's name less `word` and what sets it off; or else its folder's.
std::string name_from(std::string_view path, std::string_view word) {
  const PathParts parts = split_path(path);
  std::string name(parts.stem);
  if (const auto at = lower_case(name).rfind(word); at != std::string::npos) name.erase(at, word.size());
  name.erase(name.find_last_not_of("._- ") + 1);
  name.erase(0, name.find_first_not_of("._- "));
  if (name.empty()) name = parts.folder.substr(parts.folder.rfind('/') + 1);
  return name.find_first_not_of('.') == std::string::npos ? "scores" : name;
}

struct Twin {
  const ScoreFileText* impostors = nullptr;
  std::string_view word;
};

Twin twin_of(const ScoreFileText& file, std::span<const ScoreFileText> files) {
  const std::string path = lower_case(file.path);
  for (const auto& [genuine, impostor] : kTwinWords) {
    const auto at = path.rfind(genuine);
    if (at == std::string::npos) continue;
    const std::string wanted = std::string(path).replace(at, genuine.size(), impostor);
    for (const ScoreFileText& other : files) {
      if (lower_case(other.path) == wanted) return {&other, genuine};
    }
  }
  return {};
}

std::vector<ScoreRows> rows_in(const ScoreFileText& file, const Twin& twin) {
  if (twin.impostors == nullptr) return naming(file.path, [&] { return parse_score_table(file.text); });
  ScoreRows both = naming(file.path, [&] { return parse_score_list(file.text, true); });
  const ScoreRows impostors =
      naming(twin.impostors->path, [&] { return parse_score_list(twin.impostors->text, false); });
  both.rows.insert(both.rows.end(), impostors.rows.begin(), impostors.rows.end());
  return {std::move(both)};
}

void make_similarities(std::vector<ScoreRow>& rows, bool distances) {
  double highest = kFailedScore;
  for (ScoreRow& row : rows) {
    // Our first release wrote a failure as `kFailedScore` itself.
    if (distances && row.score != kFailedScore) row.score = -row.score;
    if (std::isnan(row.score) || row.score == -INFINITY) row.score = kFailedScore;
    require(row.score >= kFailedScore,
            "a score is beyond -1e9; write nan for a failure, and rescale the others");
    if (std::isfinite(row.score)) highest = std::max(highest, row.score);
  }
  require(highest > kFailedScore, "no pair has a score");
  for (ScoreRow& row : rows) row.score = std::min(row.score, std::nextafter(highest, INFINITY));
}

/// Joins the files of genuine pairs into identities. Empty if some impostor pair is joined too.
std::vector<LabelledFile> files_by_mates(std::span<const std::string> names, std::span<const ScoreRow> rows) {
  std::vector<FilePair> genuine;
  for (const ScoreRow& row : rows) {
    if (*row.genuine) genuine.emplace_back(row.a, row.b);
  }
  const auto first = join_mates(names.size(), genuine);
  if (std::ranges::any_of(rows,
                          [&](const ScoreRow& row) { return !*row.genuine && first[row.a] == first[row.b]; }))
    return {};
  std::vector<LabelledFile> files;
  files.reserve(names.size());
  for (std::size_t file = 0; file < names.size(); ++file)
    files.push_back({names[file], names[first[file]], label_file(names[file]).impression});
  return files;
}

/// Drops the rows of a file with no identity, and those that compare a file with itself.
void label_by_names(System& system, std::vector<std::string> names, std::vector<ScoreRow>& rows,
                    const IdentityOptions& options) {
  for (std::string& name : names) std::ranges::replace(name, '\\', '/');
  const Reading reading = read_identities(names, options);
  system.files = reading.files;
  system.warnings = describe(reading).warnings;
  std::vector<std::uint32_t> file_of(names.size(), kNobody);
  for (std::uint32_t file = 0; file < reading.files.size(); ++file) file_of[reading.sources[file]] = file;
  if (const auto count = std::erase_if(rows, [](const ScoreRow& row) { return row.a == row.b; }); count > 0)
    system.warnings.push_back("Left out " + std::to_string(count) + " comparisons of a file with itself.");
  for (ScoreRow& row : rows) std::tie(row.a, row.b) = std::pair(file_of[row.a], file_of[row.b]);
  std::erase_if(rows, [](const ScoreRow& row) { return row.a == kNobody || row.b == kNobody; });
}

void fill(System& system, ScoreRows& table, const IdentityOptions& options) {
  std::vector<ScoreRow>& rows = table.rows;
  make_similarities(rows, table.distances);
  std::vector<std::string> names(table.names.size());
  for (const auto& [name, index] : table.names) names[index] = name;
  const bool labelled = rows.front().genuine.has_value();
  if (!labelled) label_by_names(system, names, rows, options);
  if (labelled && !names.empty()) system.files = files_by_mates(names, rows);
  if (system.files.empty() && !names.empty())
    system.warnings.emplace_back(
        "Its genuine pairs join the two files of an impostor pair, so its names are not used.");

  std::map<int, std::vector<ScoredPair>> folds;
  std::uint32_t number = 0;
  for (const ScoreRow& row : rows) {
    folds[row.fold].push_back(system.files.empty()
                                  ? ScoredPair{number, *row.genuine ? number : kNobody, row.score}
                                  : ScoredPair{row.a, row.b, row.score});
    ++number;
  }
  require(!folds.empty(), "no pair is of two different files with identities");
  for (auto& [fold, pairs] : folds) system.folds.push_back({.fold = fold, .scores = std::move(pairs)});
}

/// Systems of one name are told apart by their files.
void make_names_unique(std::vector<System>& systems) {
  std::map<std::string, int> counts;
  for (const System& system : systems) ++counts[system.name];
  for (System& system : systems) {
    if (counts[system.name] > 1) system.name += " in " + printable(as_utf8(system.source));
  }
  for (const System& system : systems) {
    if (std::ranges::count(systems, system.name, &System::name) > 1)
      throw Error(ErrorCode::invalid_argument, system.source + " is given twice");
  }
}

}  // namespace

std::vector<System> read_systems(std::span<const ScoreFileText> files, const IdentityOptions& identities,
                                 std::span<const std::string> distances) {
  std::vector<Twin> twins;
  twins.reserve(files.size());
  for (const ScoreFileText& file : files) twins.push_back(twin_of(file, files));
  std::vector<System> systems;
  std::vector<ScoreRows> tables;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (std::ranges::count(twins, &files[i], &Twin::impostors) > 0) continue;
    const std::string name = name_from(files[i].path, twins[i].impostors != nullptr ? twins[i].word : ".bob");
    for (ScoreRows& table : rows_in(files[i], twins[i])) {
      systems.push_back(
          {.name = printable(as_utf8(table.method.empty() ? name : table.method)), .source = files[i].path});
      tables.push_back(std::move(table));
    }
  }
  make_names_unique(systems);
  for (const std::string& name : distances)
    tables[&find_named(systems, name, "system") - systems.data()].distances = true;
  for (std::size_t i = 0; i < systems.size(); ++i)
    naming(systems[i].source, [&] { fill(systems[i], tables[i], identities); });
  return systems;
}

}  // namespace topoprint

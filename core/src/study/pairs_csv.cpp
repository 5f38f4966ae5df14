#include "study/pairs_csv.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "text/csv.hpp"
#include "text/text_file.hpp"

namespace topoprint {
namespace {

constexpr auto kGenuineWords =
    std::to_array<std::string_view>({"1", "+1", "true", "yes", "genuine", "same", "match", "mated"});
constexpr auto kImpostorWords = std::to_array<std::string_view>(
    {"0", "-1", "-1.0", "false", "no", "impostor", "imposter", "different", "non-match", "non-mated"});

[[noreturn]] void refuse(const ListedPair& pair, const std::string& cause) {
  throw Error(ErrorCode::unusable_dataset,
              "line " + std::to_string(pair.line) + " of the pairs: " + printable(cause));
}

/// Each pair as places among the paths.
std::vector<FilePair> find_files(std::span<const std::string> paths, std::span<const ListedPair> pairs) {
  const FileIndex index(paths);
  std::vector<FilePair> found;
  found.reserve(pairs.size());
  for (const ListedPair& pair : pairs) {
    const auto find = [&](const std::string& name) {
      const auto source = index.find(name);
      if (!source) refuse(pair, "there is no image '" + name + "'" + accent_hint(name));
      return static_cast<std::uint32_t>(*source);
    };
    found.push_back({find(pair.a), find(pair.b)});
    if (found.back().first == found.back().second) refuse(pair, "'" + pair.a + "' is paired with itself");
  }
  return found;
}

/// An identity is called after its first file.
Reading read_by_mates(std::span<const std::string> paths, std::span<const ListedPair> pairs,
                      std::span<const FilePair> found) {
  std::vector<FilePair> genuine;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (*pairs[i].genuine) genuine.push_back(found[i]);
  }
  const auto first = join_mates(paths.size(), genuine);
  return Reading::of(paths, [&](std::size_t source) {
    return LabelledFile{paths[source], paths[first[source]], label_file(paths[source]).impression};
  });
}

}  // namespace

PairColumns PairColumns::in_header(const CsvReader& table) {
  return {.a = table.column({"a", "probe", "file_a", "file1", "file_1", "image1", "image_1"}),
          .b = table.column({"b", "reference", "gallery", "file_b", "file2", "file_2", "image2", "image_2"}),
          .genuine = table.column({"genuine", "label", "mated", "same"})};
}

std::optional<bool> genuine_or_not(std::string_view text) {
  const std::string word = lower_case(without_zero_decimals(text));
  if (std::ranges::count(kGenuineWords, word) > 0) return true;
  return std::ranges::count(kImpostorWords, word) > 0 ? std::optional(false) : std::nullopt;
}

bool read_genuine(const CsvReader& table, CsvReader::Column column) {
  const auto genuine = genuine_or_not(table[column]);
  if (!genuine)
    table.refuse("'" + std::string(table[column]) +
                 "' must be 1 for a genuine pair, or 0 or -1 for an impostor pair");
  return *genuine;
}

std::vector<ListedPair> parse_pairs(std::string_view csv) {
  CsvReader table(csv);
  PairColumns columns;
  const bool has_header = table.find_header([&] {
    columns = PairColumns::in_header(table);
    return columns.a && columns.b;
  });
  if (!has_header) table.start_without_header();
  std::vector<ListedPair> pairs;
  while (table.next()) {
    if (!has_header && pairs.empty())
      columns = {0, 1, table.size() > 2 ? CsvReader::Column(2) : std::nullopt};
    table.check_width();
    if (table[columns.a].empty() || table[columns.b].empty() ||
        (!has_header && table.size() > (columns.genuine ? 3 : 2)))
      table.refuse("a pair is two files, under a header with the columns a and b");
    pairs.push_back({std::string(without_formula_guard(table[columns.a])),
                     std::string(without_formula_guard(table[columns.b])),
                     columns.genuine ? std::optional(read_genuine(table, columns.genuine)) : std::nullopt,
                     table.line()});
  }
  require(!pairs.empty(), "the file lists no pair");
  return pairs;
}

std::vector<std::uint32_t> join_mates(std::size_t files, std::span<const FilePair> genuine) {
  std::vector<std::uint32_t> parent(files);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t file) {
    while (parent[file] != file) file = parent[file] = parent[parent[file]];
    return file;
  };
  for (const auto& [a, b] : genuine) {
    const auto [low, high] = std::minmax({root(a), root(b)});
    parent[high] = low;
  }
  for (std::uint32_t file = 0; file < files; ++file) parent[file] = root(file);
  return parent;
}

PairedFiles read_pairs(std::span<const std::string> paths, std::span<const ListedPair> pairs,
                       const IdentityOptions& options) {
  require(options.range.empty(),
          "a list of pairs chooses the images itself, so it takes no range of identities");
  const bool by_mates = pairs.front().genuine && options.pattern.empty() && options.labels.empty();
  PairedFiles paired{.pairs = find_files(paths, pairs)};
  Reading& reading = paired.reading =
      by_mates ? read_by_mates(paths, pairs, paired.pairs) : read_identities(paths, options);
  std::vector<bool> listed(paths.size());
  for (const auto& [a, b] : paired.pairs) listed[a] = listed[b] = true;
  reading.keep([&](std::size_t file) { return listed[reading.sources[file]]; });

  for (std::size_t i = 0; i < pairs.size(); ++i) {
    auto& [a, b] = paired.pairs[i];
    for (std::uint32_t* file : {&a, &b}) {
      const auto place = std::ranges::lower_bound(reading.sources, *file);
      if (place == reading.sources.end() || *place != *file)
        refuse(pairs[i], "nothing tells whose " + paths[*file] + " is; add a column named genuine");
      *file = place - reading.sources.begin();
    }
    const bool genuine = reading.files[a].identity == reading.files[b].identity;
    if (pairs[i].genuine.value_or(genuine) != genuine) {
      refuse(pairs[i], std::string(by_mates ? "other pairs" : "the identities") + " say that " + pairs[i].a +
                           " and " + pairs[i].b + (genuine ? " are" : " are not") + " a genuine pair");
    }
  }
  return paired;
}

}  // namespace topoprint

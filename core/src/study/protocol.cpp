#include "study/protocol.hpp"

#include <algorithm>
#include <set>

#include "base/random.hpp"
#include "fingerprint/resolution.hpp"
#include "text/csv.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kFoldCount = 5;
/// Two sides' features stay in cache, and small sets still have many blocks.
constexpr std::uint32_t kBlockSide = 16;

using ImageCounts = std::map<std::string, std::size_t>;

[[noreturn]] void refuse(const std::string& cause) { throw Error(ErrorCode::unusable_dataset, cause); }

std::size_t count_repeated(const ImageCounts& counts) {
  return std::ranges::count_if(counts, [](const auto& entry) { return entry.second > 1; });
}

void check_both_kinds_of_pair(const ImageCounts& counts) {
  if (counts.empty()) refuse("there are no images");
  if (counts.size() == 1) {
    refuse("every image belongs to one identity, '" + counts.begin()->first +
           "', and every protocol needs two; name files IDENTITY_NUMBER, give a pattern or labels, or use "
           "verify to compare a pair");
  }
  if (count_repeated(counts) == 0) {
    refuse(
        "no identity has two images; name files IDENTITY_NUMBER, as in 101_1.tif, give each identity a "
        "folder, or give a pattern or labels");
  }
}

void check_drawn_folds(const ImageCounts& counts) {
  if (counts.size() >= 2 * kFoldCount && count_repeated(counts) >= kFoldCount) return;
  refuse(std::to_string(counts.size()) + " identities, " + std::to_string(count_repeated(counts)) +
         " of them with two images or more, are too few for five folds, which need 10 and 5; use the "
         "all-pairs protocol");
}

void check_given_folds(const ImageCounts& counts, const Folds& folds) {
  std::map<int, ImageCounts> by_fold;
  for (const auto& entry : counts) {
    const auto fold = folds.find(fold_key(entry.first));
    if (fold == folds.end()) refuse("the folds do not list identity '" + entry.first + "'");
    by_fold[fold->second].insert(entry);
  }
  if (by_fold.size() < 2) refuse("every identity is in one fold; use two or more, or the all-pairs protocol");
  for (const auto& [fold, members] : by_fold) {
    if (members.size() >= 2 && count_repeated(members) > 0) continue;
    refuse("fold " + std::to_string(fold) +
           " needs two identities, one of them with two images; or use the all-pairs protocol");
  }
}

void check_dataset(const std::vector<LabelledFile>& files, const BenchmarkOptions& options) {
  check_dpi(options.extraction.dpi);
  require(!options.methods.empty(), "a benchmark needs at least one method");
  require(options.folds.empty() || options.protocol == Protocol::folds,
          "folds are only for the folds protocol");
  require(options.pairs.empty() || options.protocol != Protocol::folds,
          "a list of pairs is scored by the model, not under the folds protocol");
  check_dataset_size(files.size());
  ImageCounts counts;
  for (const LabelledFile& file : files) ++counts[file.identity];
  check_both_kinds_of_pair(counts);
  if (!options.folds.empty()) {
    check_given_folds(counts, options.folds);
  } else if (options.protocol == Protocol::folds) {
    check_drawn_folds(counts);
  }
}

}  // namespace

std::string fold_key(std::string_view identity) {
  const bool is_number = identity.find_first_not_of("0123456789") == std::string_view::npos;
  while (is_number && identity.size() > 1 && identity.front() == '0') identity.remove_prefix(1);
  return with_plain_spaces(std::string(identity));
}

BenchmarkPlan::BenchmarkPlan(std::vector<LabelledFile> files, BenchmarkOptions options)
    : files_(std::move(files)), options_(std::move(options)), scorer_(options_.methods), roster_(files_) {
  check_dataset(files_, options_);
  if (!options_.pairs.empty()) {
    divide_given_pairs();
    return;
  }
  for (std::uint32_t row = 0; row < files_.size(); row += kBlockSide) {
    for (std::uint32_t column = row; column < files_.size(); column += kBlockSide)
      blocks_.emplace_back(row, column);
  }
}

void BenchmarkPlan::divide_given_pairs() {
  std::set<std::pair<FilePair, FilePair>> by_square;
  for (const FilePair& given : options_.pairs) {
    const auto [a, b] = std::minmax(given.first, given.second);
    require(a != b && b < files_.size(), "a pair must be two different files of the set");
    by_square.insert({{a / kBlockSide, b / kBlockSide}, {a, b}});
  }
  options_.pairs.clear();
  std::size_t genuine = 0;
  for (const auto& [square, pair] : by_square) {
    const auto place = static_cast<std::uint32_t>(options_.pairs.size());
    if (place % (kBlockSide * kBlockSide) == 0) blocks_.emplace_back(place, place);
    ++blocks_.back().second;
    options_.pairs.push_back(pair);
    genuine += identity_of(pair.first) == identity_of(pair.second) ? 1 : 0;
  }
  if (genuine == 0 || genuine == by_square.size())
    refuse(std::string("the list has no ") + (genuine == 0 ? "genuine" : "impostor") +
           " pair, and error rates need both kinds");
}

std::vector<FilePair> BenchmarkPlan::pairs_in(std::size_t block) const {
  require(block < blocks_.size(), "the plan has no such block");
  const auto [row, column] = blocks_[block];
  if (!options_.pairs.empty()) return {options_.pairs.begin() + row, options_.pairs.begin() + column};
  const auto end = [&](std::uint32_t first) {
    return std::min<std::size_t>(first + kBlockSide, files_.size());
  };
  std::vector<FilePair> pairs;
  for (std::uint32_t a = row; a < end(row); ++a) {
    for (std::uint32_t b = std::max(column, a + 1); b < end(column); ++b) {
      if (options_.protocol != Protocol::fvc || identity_of(a) == identity_of(b) ||
          (roster_.is_first_impression(a) && roster_.is_first_impression(b))) {
        pairs.emplace_back(a, b);
      }
    }
  }
  return pairs;
}

std::vector<std::uint32_t> BenchmarkPlan::files_in(std::size_t block) const {
  std::set<std::uint32_t> files;
  for (const auto& [a, b] : pairs_in(block)) files.insert({a, b});
  return {files.begin(), files.end()};
}

std::vector<int> draw_folds(const std::vector<std::size_t>& images_per_identity, std::uint64_t seed) {
  auto order = Random(seed).sample(images_per_identity.size(), images_per_identity.size());
  std::ranges::stable_partition(order,
                                [&](std::size_t identity) { return images_per_identity[identity] > 1; });
  std::vector<int> folds(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) folds[order[i]] = static_cast<int>(i % kFoldCount) + 1;
  return folds;
}

}  // namespace topoprint

#include "study/folds_csv.hpp"

#include "base/text.hpp"

namespace topoprint {
namespace {

constexpr std::uint64_t kHighestFold = 1'000'000;

}  // namespace

int read_fold(const CsvReader& table, CsvReader::Column column) {
  const auto fold = whole_number(without_zero_decimals(table[column]));
  if (!fold || *fold > kHighestFold)
    table.refuse("the fold is '" + std::string(table[column]) + "', but must be a whole number such as 3");
  return static_cast<int>(*fold);
}

Folds parse_folds(std::string_view csv) {
  CsvReader table(csv);
  require(table.find_header([&] { return table.column({"identity"}) && table.column({"fold"}); }),
          "the folds need a header line with the columns identity and fold, as CSV");
  const auto identity_column = table.column({"identity"});
  const auto fold_column = table.column({"fold"});
  Folds folds;
  while (table.next()) {
    const std::string identity = fold_key(without_zero_decimals(table[identity_column]));
    if (identity.empty() && table[fold_column].empty()) continue;
    if (identity.empty()) table.refuse("the identity is missing");
    const int fold = read_fold(table, fold_column);
    if (folds.emplace(identity, fold).first->second != fold)
      table.refuse("identity '" + identity + "' is in two folds");
  }
  require(!folds.empty(), "the folds list no identity");
  return folds;
}

}  // namespace topoprint

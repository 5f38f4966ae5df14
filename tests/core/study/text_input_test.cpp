#include "matching/strays.hpp"
#include "study/benchmark_report.hpp"
#include "study/folds_csv.hpp"
#include "study/identities.hpp"
#include "support/data.hpp"
#include "text/csv.hpp"

namespace topoprint::test {
namespace {

using namespace std::string_view_literals;

TEST(Identities, StraysAreToldByNameAndContent) {
  const auto png = read_bytes(source_path("datasets/samples/prints/1_1.png"));
  const std::span head(png.data(), kStrayHeadBytes);
  const std::vector<std::uint8_t> text{'n', 'o', 't', 'e', 's'};
  for (const auto* path : {".DS_Store", "._1_1.png", "a/._1_1.png"})
    EXPECT_TRUE(is_stray(path, head)) << path;
  for (const auto* path : {"README", "Thumbs.db", "notes.txt"}) EXPECT_TRUE(is_stray(path, text)) << path;
  EXPECT_FALSE(is_stray("1_1.dat", head));
  EXPECT_FALSE(is_stray("1_1.PNG", {}));
}

TEST(FoldsCsv, ReadsWhatSpreadsheetsSave) {
  for (const auto csv :
       {"identity,fold\n1,2\nb,3\n"sv, "\xef\xbb\xbfidentity;fold\r\n001;2\r\nb;3"sv,
        "Fold\tIdentity\r2\t1\r3\tb\r"sv,
        "identity,fold,note\n1,2,5\" wide\nb,3,\"two\nlines\"\nidentity,fold,note\n"sv,
        "sep=;\nMy folds;;\n;;\n\"identity\"; \"fold\";note\n\"1,0\";2,00;\"x;y\"\n;;\n b ;3\n"sv}) {
    EXPECT_EQ(parse_folds(csv), (Folds{{"1", 2}, {"b", 3}})) << csv;
  }
  EXPECT_EQ(paper_folds().size(), 100U);
}

TEST(FoldsCsv, NamesTheCauseOfARefusal) {
  for (const auto& [csv, cause] : {std::pair("identity,fold\n1,2\n2,two\n"sv, "line 3"),
                                   std::pair("identity,fold\n1,2\n01,3"sv, "two folds"),
                                   std::pair("1,2\n"sv, "header"), std::pair("\xff\xfei\0d\0"sv, "UTF-16")}) {
    const std::string_view text = csv;
    EXPECT_NE(std::string(error_of([&] { parse_folds(text); }).value().what()).find(cause), std::string::npos)
        << cause;
  }
}

TEST(Csv, TextStaysText) {
  EXPECT_EQ(csv_text("=1+1.png"), "'=1+1.png");
  EXPECT_EQ(without_formula_guard("'=1+1.png"), "=1+1.png");
  EXPECT_EQ(csv_text("é_1.png"), "é_1.png");
  EXPECT_EQ(split_csv_line(csv_text("a,\"b\"") + ",c", ','), (std::vector<std::string>{"a,\"b\"", "c"}));
}

}  // namespace
}  // namespace topoprint::test

#include "study/identities.hpp"

#include <map>
#include <tuple>

#include "study/pairs_csv.hpp"
#include "study/path_pattern.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

using Names = std::vector<std::string>;
using namespace std::string_view_literals;

constexpr int kFingers = 6;
constexpr int kImpressions = 4;

/// In the layout, F is the finger, P its person, S its side, N the impression and D the half that N lies in.
Names laid_out(std::string_view layout) {
  Names paths;
  for (int finger = 0; finger < kFingers; ++finger) {
    for (int n = 1; n <= kImpressions; ++n) {
      const std::map<char, std::string> parts{{'F', std::to_string(101 + finger)},
                                              {'P', "00" + std::to_string(finger / 2)},
                                              {'S', finger % 2 == 0 ? "L" : "R"},
                                              {'N', std::to_string(n)},
                                              {'C', std::to_string(1000 + kImpressions * finger + n)},
                                              {'D', n <= 2 ? "1" : "2"}};
      std::string& path = paths.emplace_back();
      for (const char letter : layout)
        path += parts.contains(letter) ? parts.at(letter) : std::string(1, letter);
    }
  }
  return paths;
}

/// Whether it has each finger's images, and no others, under one identity.
bool is_right(const Reading& reading) {
  if (reading.files.size() != kFingers * kImpressions || reading.identity_count() != kFingers) return false;
  for (std::size_t file = 0; file < reading.files.size(); ++file) {
    if (reading.files[file].identity != reading.files[file - file % kImpressions].identity) return false;
  }
  return true;
}

std::string refusal_of(const auto& action) { return error_of(action).value().what(); }

TEST(Identities, PlainLayoutsNeedNoOption) {
  for (const auto* layout : {"F_N.tif", "P_S_N.TIF", "F_N_bin.png", "PS_N.png", "set/F_N.tif", "F/F_N.tif",
                             "F/N.png", "F/scan_N.png", "F/img_C.jpg", "F/2024010N_09C0.jpg", "P/S/N.png",
                             "P/S/sPSN.jpg", "set/F/print-N.png", "PS/F_N.tif"})
    EXPECT_TRUE(is_right(read_identities(laid_out(layout)))) << layout;
}

TEST(Identities, AnAmbiguousLayoutIsRefusedWithTheOptionThatReadsIt) {
  for (const auto* layout : {"dayD/F_N.tif", "dbS/P_N.tif", "P/L/P_LS_N.bmp", "P/S/P_N.bmp", "P/thumbS_N.png",
                             "P/0N_S.bmp", "P/SN.bmp", "P/S-N.bmp", "setD/F/N.png", "F/dayD/N.png",
                             "dayN/F.png", "F-N.tif", "F (N).tif", "P_N_S.bmp"}) {
    const Names paths = laid_out(layout);
    const auto readings = possible_readings(paths);
    const auto right = std::ranges::find_if(readings, is_right);
    ASSERT_NE(right, readings.end()) << layout;
    EXPECT_NE(refusal_of([&] { read_identities(paths); }).find("--pattern '" + right->pattern + "'"),
              std::string::npos)
        << layout;
    EXPECT_TRUE(is_right(read_identities(paths, {.pattern = right->pattern}))) << layout;
  }
}

TEST(Identities, AFewFilesInASubfolderBelongWithTheRest) {
  Names paths = laid_out("F_N.tif");
  for (const int file : {1, 6, 7}) paths[file].insert(0, "retakes/");
  EXPECT_TRUE(is_right(read_identities(paths)));
  paths.emplace_back("other/101_1.tif");
  EXPECT_GT(possible_readings(paths).size(), 1U);
}

TEST(Identities, ANameOutsideThePatternIsLeftOutAndNamed) {
  for (const std::string odd :
       {"101_8 (1).tif", "104-2.tif", "101_4_2.tif", "Copy of 101_1.tif", "IMG_0042.jpg", "overview.png"}) {
    Names paths = laid_out("F_N.tif");
    paths.push_back(odd);
    const Reading reading = read_identities(paths);
    EXPECT_TRUE(is_right(reading)) << odd;
    EXPECT_EQ(reading.left_out, Names{odd});
    EXPECT_NE(describe(reading).warnings.at(0).find(odd), std::string::npos);
  }
  Names paths = laid_out("F_N.tif");
  paths.insert(paths.end(), {"012_4_7.tif", "012_4_8.tif", "107_1.tif"});
  EXPECT_EQ(read_identities(paths).left_out, Names{});
  EXPECT_EQ(read_identities(paths).singles(), Names{"107"});
}

TEST(Identities, AGalleryMayHaveOneImageOfEach) {
  const auto identities = [](const Names& paths) {
    Names found;
    for (const LabelledFile& file : read_identities(paths, {.needs_pairs = false}).files)
      found.push_back(file.identity);
    return found;
  };
  EXPECT_EQ(identities({"ann_1.png", "bo_1.png"}), (Names{"ann", "bo"}));
  EXPECT_EQ(identities({"ann/x_1.png", "bo/x_1.png"}), (Names{"ann", "bo"}));
  EXPECT_EQ(identities({"ann.png", "bo_lee.png"}), (Names{"ann", "bo_lee"}));
  EXPECT_EQ(identities({"IMG_1.jpg", "IMG_2.jpg"}), (Names{"IMG_1", "IMG_2"}));
  EXPECT_EQ(label_files(laid_out("dayD/F_N.tif")).front().identity, "101");
  EXPECT_EQ(label_file("a/a.b_10.png").identity, "a.b");
}

TEST(Identities, ARangeGoesByTheSubjectsNumber) {
  for (const auto* layout : {"PS_N.png", "P_S_N.png", "P/S/N.png", "sPS_N.png"})
    EXPECT_EQ(read_identities(laid_out(layout), {.range = "1-2"}).identity_count(), 4U) << layout;
  EXPECT_EQ(error_code_of([] { read_identities(laid_out("F_N.tif"), {.range = "1-2"}); }),
            ErrorCode::unusable_dataset);
}

TEST(PathPattern, TakesWhatTheManualSays) {
  for (const auto& [pattern, path, identity] :
       {std::tuple("{id}_{n}", "a/012_4_7.tif", "012_4"), std::tuple("{folder}/*", "a/b/c.png", "a/b"),
        std::tuple("{id}/*/*", "x/a/b/c.png", "a"), std::tuple("{folder}/{n}_{id}", "001/06_R.bmp", "001/R"),
        std::tuple("{id}_*_*_{id}", "2303_A_roll_01.png", "2303_01"),
        std::tuple("?{id}_*", "é0001_01.png", "0001"), std::tuple("{id}{n}", "left12.png", "left"),
        std::tuple("{id}_{n}.tif", "7_1.tif", "7"),
        std::tuple("{id}_finger*", "1__M_Left_index_finger_CR.BMP", "1__M_Left_index")})
    EXPECT_EQ(PathPattern(pattern).label(path).value().identity, identity) << pattern;
  EXPECT_FALSE(PathPattern("{id}_{n}.tif").label("7_1.png"));
  EXPECT_FALSE(PathPattern("{folder}/*").label("7_1.png"));
  EXPECT_FALSE(PathPattern("*a*a*a*a*a*a*a*a*a*a{id}b").label(std::string(200, 'a')));
  for (const auto* pattern : {"*_{n}", "{identity}_{id}", "(\\d+)_\\d"})
    EXPECT_EQ(error_code_of([&] { return PathPattern(pattern); }), ErrorCode::invalid_argument) << pattern;
}

TEST(Labels, AreReadAlikeHoweverTheyWereSaved) {
  const Names paths{"a/x.png", "a/y.png", "b/z.png", "unlisted.png"};
  for (
      const auto csv :
      {"file,identity\na/x.png,1\na/y.png,2\nb/z.png,1\n"sv,
       "\xef\xbb\xbfMy labels;;\r\nIdentity;File name;Note\r\n1,0;a\\x.png\r\n2;.\\a\\Y.PNG;\"p;q\"\r\n;;\r\n1;b\\z.png"sv,
       "path\tlabel\rC:\\data\\a\\x.png\t1\ry\t2\r z.png \t1\runlisted.png\t\r"sv}) {
    const Reading reading = read_identities(paths, {.labels = parse_labels(csv)});
    ASSERT_EQ(reading.files.size(), 3U) << csv;
    EXPECT_EQ(reading.files[0].identity + reading.files[1].identity + reading.files[2].identity, "121")
        << csv;
    EXPECT_EQ(reading.left_out, Names{"unlisted.png"});
  }
  EXPECT_EQ(read_by_labels(paths, parse_labels("file,identity\nc/x.png,1")).missing, Names{"c/x.png"});
}

TEST(Labels, AMissingValueIsNoIdentityAndANoBreakSpaceMakesNoSecondOne) {
  const Names paths{"a 1.png", "a\u00a02.png", "b.png", "c.png"};
  const Reading reading = read_by_labels(
      paths,
      parse_labels(
          "file,identity\na\u00a01.png,Ann Lee\na\u00a02.png,Ann\u00a0Lee\u00a0\nb.png,#N/A\nc.png,NaN"));
  EXPECT_EQ(std::pair(reading.files.size(), reading.identity_count()), std::pair(2UL, 1UL));
  EXPECT_EQ(reading.left_out, (Names{"b.png", "c.png"}));
}

TEST(Labels, NameTheCauseOfARefusal) {
  const Names paths{"a/x.png", "b/x.png"};
  for (const auto& [csv, cause] : {std::pair("file,identity\nx.png,1", "could be a/x.png or b/x.png"),
                                   std::pair("file,identity\na/x.png,1\na/x.png,2", "two identities"),
                                   std::pair("file,identity\nw.png,1", "none of the images"),
                                   std::pair("file,identity\né.png,1", "an accent can be encoded"),
                                   std::pair("file,identity\na/x.png,#REF!", "a spreadsheet's error"),
                                   std::pair("file,identity\n\xe9.png,1", "not UTF-8"),
                                   std::pair("file,identity\na/x.png,Lee, Bo", "line 2"),
                                   std::pair("file,subject,finger\na/x.png,1,2", "one finger")}) {
    const std::string_view text = csv;
    EXPECT_NE(refusal_of([&] { read_identities(paths, {.labels = parse_labels(text)}); }).find(cause),
              std::string::npos)
        << cause;
  }
}

TEST(Pairs, TakeTheirIdentitiesFromTheListOrTheNames) {
  const Names paths{"1_1.png", "1_2.png", "2_1.png", "3_1.png"};
  for (const auto csv :
       {"a,b\n1_1.png,1_2.png\n3_1.png,1_1.png"sv, "1_1.png  1_2.png\n3_1.png 1_1.png\n"sv,
        "Genuine;B;A\r\nTRUE;1_2;1_1\r\nFALSE;1_1;3_1\r\n"sv, "1_1.xyt\t1_2.xyt\t1\n3_1.xyt\t1_1.xyt\t0"sv}) {
    const auto [reading, pairs] = read_pairs(paths, parse_pairs(csv), {});
    EXPECT_EQ(reading.sources, (std::vector<std::size_t>{0, 1, 3})) << csv;
    EXPECT_EQ(reading.identity_count(), 2U) << csv;
    EXPECT_EQ(pairs, (std::vector<FilePair>{{0, 1}, {2, 0}})) << csv;
  }
  for (const auto& [csv, cause] :
       {std::pair("1_1,9_9", "no image '9_9'"), std::pair("1_1,1_1", "itself"),
        std::pair("1_1,1_2,1\n1_2,2_1,1\n1_1,2_1,0", "line 3 of the pairs: other pairs")}) {
    const std::string_view text = csv;
    EXPECT_NE(refusal_of([&] { read_pairs(paths, parse_pairs(text), {}); }).find(cause), std::string::npos)
        << cause;
  }
}

}  // namespace
}  // namespace topoprint::test

#include "support/data.hpp"
#include "topology/diagram_reader.hpp"
#include "topology/diagram_text.hpp"
#include "topology/fields.hpp"
#include "topology/figures.hpp"

namespace topoprint::test {
namespace {

std::string text_of(const ArrayView& array, const PersistenceOptions& options, DiagramFormat format) {
  std::string text;
  write_diagram(describe_pairs(compute_persistence(array, options), array, options), format,
                [&](std::string_view piece) { text += piece; });
  return text;
}

TEST(DiagramFile, EachFormatReadsBackAsItWasWritten) {
  Random random(1);
  std::vector<double> doubles(210);
  for (double& value : doubles) value = random.normal();
  doubles[40] = kNever;
  doubles[90] = -kNever;
  const std::vector<float> floats(doubles.begin(), doubles.end());
  for (const ArrayView& array : {ArrayView({7, 6, 5}, doubles.data()), ArrayView({15, 14}, floats.data())}) {
    for (const bool superlevel : {false, true}) {
      const Persistence expected = compute_persistence(array, {.superlevel = superlevel});
      for (const auto format : {DiagramFormat::csv, DiagramFormat::pers, DiagramFormat::json}) {
        Persistence found = read_diagram(text_of(array, {.superlevel = superlevel}, format)).pairs;
        restore_floats(found);
        for (const int dimension : {0, 1, 2})
          EXPECT_EQ(bars_of(found[dimension]), bars_of(expected[dimension]));
      }
    }
  }
}

TEST(DiagramFile, ASuperlevelPersFileIsNegated) {
  EXPECT_EQ(text_of(grid_of<std::uint8_t>({{255, 0, 78}}), {.superlevel = true}, DiagramFormat::pers),
            std::string(kNegatedComment) + "\n0 -78 0\n0 -255 inf\n");
}

TEST(DiagramFile, LongWholeNumbersKeepEveryDigit) {
  const auto row =
      grid_of<std::int64_t>({{9'007'199'254'740'993, 9'007'199'254'740'995, -9'007'199'254'740'997}});
  EXPECT_EQ(text_of(row, {}, DiagramFormat::pers),
            "0 9007199254740993 9007199254740995\n0 -9007199254740997 inf\n");
}

TEST(DiagramFile, IsReadHoweverItWasSaved) {
  for (const std::string_view text : {"1 0.5 2\n0 1 inf\n", "# from GUDHI\n11  1 0.5 2 \n11  0 1 inf \n",
                                      "\357\273\277dim,birth,death\r\n1,0.5,2\r\n0,1,Inf\r\n,,\r\n",
                                      "sep=;\rMy pairs\rDeath;Dimension;Birth\r2;1;0,5\rinf;0;1",
                                      "\"dim\"\t\"birth\"\t\"death\"\n\n1\t5e-1\t2\n0\t1\tinfinity\n"}) {
    const auto [pairs, has_dimensions] = read_diagram(text);
    EXPECT_TRUE(has_dimensions);
    EXPECT_EQ(pairs, (Persistence{{{1, kNever}}, {{0.5, 2}}})) << text;
  }
  EXPECT_FALSE(read_diagram("0.5 2\n").has_dimensions);
}

TEST(DiagramFile, ARefusalNamesTheLine) {
  for (const std::string_view text :
       {"0 1 2\n0 1\n", "0 1 2\n0 nan 2\n", "0 1 2\n3 1 2\n", "dim,birth,death\n0,1\n", "0 1 2\n0 inf inf",
        "birth,death\n1,\"1,200\""}) {
    const auto error = error_of([&] { read_diagram(text); });
    ASSERT_TRUE(error) << text;
    EXPECT_TRUE(std::string_view(error->what()).starts_with("line 2")) << error->what();
  }
  for (const std::string_view text : {"", "hello there", "{\"pairs\":[{\"dim\":0}]}", "{\"pairs\":[", "{}"}) {
    EXPECT_TRUE(error_of([&] { read_diagram(text); })) << text;
  }
}

TEST(Figure, HasTheTitleAndTheSizeThatWereAskedFor) {
  const Persistence pairs{{{0, kNever}}, {{1, 2}}, {{1, 2}}, 3};
  for (const auto& [name, figure] : kFigures) {
    for (const Persistence& drawn : {pairs, Persistence()}) {
      const std::string svg =
          draw_figure(drawn, {.figure = figure, .title = "a < b", .width = 700, .height = 300});
      EXPECT_NE(svg.find("width=\"700\" height=\"300\""), std::string::npos) << name;
      EXPECT_NE(svg.find(">a &#60; b</text>"), std::string::npos) << name;
      EXPECT_EQ(svg.find("nan"), std::string::npos) << name;
      EXPECT_EQ(svg.find("∞") != std::string::npos, figure == Figure::diagram || figure == Figure::barcode)
          << name;
    }
  }
}

TEST(Figure, ALargeDiagramIsADensityOfBoundedSize) {
  Random random(2);
  const Persistence pairs = compute_persistence(random_field<float>(random, 300, 300, 1'000'000));
  const std::string svg = draw_figure(pairs);
  EXPECT_NE(svg.find("pairs (log)"), std::string::npos);
  EXPECT_LT(svg.size(), 200'000U);
  EXPECT_NE(draw_figure(pairs, {Figure::barcode}).find(" of " + std::to_string(pairs.h1.size())),
            std::string::npos);
}

}  // namespace
}  // namespace topoprint::test

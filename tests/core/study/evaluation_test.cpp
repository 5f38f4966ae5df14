#include <tuple>

#include "study/evaluation.hpp"

#include "base/random.hpp"
#include "base/text.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

using Files = std::vector<ScoreFileText>;

/// Every pair of 20 identities with three images each. Genuine pairs score two SDs higher, and the pairs of
/// identity `raised` with the next one far higher still.
std::string simulated_scores(std::uint64_t seed, const std::string& extension, int raised = -1) {
  Random random(seed);
  const auto name = [&](int file) {
    return std::to_string(file / 3) + "_" + std::to_string(file % 3) + extension;
  };
  std::string csv = "a,b,score\n";
  for (int a = 0; a < 60; ++a) {
    for (int b = a + 1; b < 60; ++b) {
      const double score = random.normal() + (a / 3 == b / 3 ? 2 : 0);
      csv += name(a) + "," + name(b) + "," + shortest(a / 3 == raised && b / 3 == raised + 1 ? 50.0 : score) +
             "\n";
    }
  }
  return csv;
}

std::string refusal_of(const Files& files, const EvaluationOptions& options = {}) {
  return error_of([&] { evaluate(files, options); }).value().what();
}

TEST(Evaluation, ReadsEachFormAlike) {
  // The genuine pairs score 2.5, 0.5 and nothing, and the impostors 1 and -1.
  for (const Files& files : std::vector<Files>{
           {{"x.csv",
             "method,fold,a,b,genuine,score\nx,0,a,b,1,2.5\nx,0,a,c,1,0.5\nx,0,b,c,1,nan\nx,0,a,d,0,1\nx,0,b,"
             "d,0,-1\n"}},
           {{"x.csv",
             "\xef\xbb\xbfScores;\r\nScore;Genuine\r\n2,5;TRUE\r\n0,5;TRUE\r\n;TRUE\r\n;\r\n1;"
             "FALSE\r\n\u22121;FALSE"}},
           {{"x.csv", "genuine,distance\n1,-2.5\n1,-0.5\n1,inf\n0,-1\n0,1\n"}},
           {{"x.bob.txt", "1 2.5\n1 0.5\n1 -1000000000\n-1 1\n-1 -1\n"}},
           {{"x.txt", "1 2,5\n1 0,5\n1 NaN\n-1 1\n-1 -1\n"}},
           {{"x", "s1 s1 p/1 2.5\ns1 s1 p/2 0.5\ns2 s2 p/3 nan\ns2 s1 p/1 1\ns2 s1 p/2 -1\n"}},
           {{"x.csv", "probe_subject_id,bio_ref_subject_id,score\n1,1,2.5\n1,1,.5\n2,2,\n1,2,1\n2,1,-1\n"}},
           {{"x.txt",
             "2.5 1_1.xyt 1_2.xyt\n9 1_1.xyt 1_1.xyt\n0.5 1_1.xyt 1_3.xyt\nnan 1_2.xyt 1_3.xyt\n1 1_1.xyt "
             "2_1.xyt\n-1 1_2.xyt 2_1.xyt"}},
           {{"x.impostor.txt", "1\r\n-1\r\n"}, {"x.genuine.txt", "2,5\r\n0,5\r\nnan\r\n"}},
           {{"x_true.txt", "a b 2.5\na c 0.5\nb c nan"}, {"x_false.txt", "score\n1\n-1"}}}) {
    SCOPED_TRACE(files[0].text);
    const MethodResult result = evaluate(files, {}).results.at(0);
    EXPECT_EQ(result.name, "x");
    EXPECT_EQ(std::tuple(result.genuine_pairs, result.impostor_pairs, result.failed_pairs),
              std::tuple(3U, 2U, 1U));
    EXPECT_EQ(result.mean.at("auc"), 0.5);
    EXPECT_EQ(std::pair(result.histogram.low, result.histogram.high), std::pair(-1.0, 2.5));
    EXPECT_FALSE(result.mean.contains("fmr100"));
  }
}

TEST(Evaluation, NamesTheCauseOfARefusal) {
  for (const auto& [text, cause] :
       {std::pair("genuine,score\n1,2\n0,high", "x.csv: line 3"),
        std::pair("genuine,score\n1,2,5\n", "more values"),
        std::pair("genuine;score\n1;1,234\n0;999", "decimals or thousands"), std::pair("1\n2\n", "two files"),
        std::pair("genuine,score\n1,2\n", "no impostor pairs"),
        std::pair("genuine,score\n2,2\n", "must be 1"),
        std::pair("genuine,score\n1,0\n0,1\n", "--distances 'x'"), std::pair("a b 1 0.5\n", "add a header")})
    EXPECT_NE(refusal_of({{"x.csv", text}}).find(cause), std::string::npos) << cause;
  EXPECT_EQ(
      evaluate(Files{{"x.csv", "genuine,score\n1,0\n0,1\n"}}, {.distances = {"x"}}).results[0].mean.at("auc"),
      1);
}

TEST(Evaluation, GivesOnlyTheFiguresThatThePairsSupport) {
  const Figures whole = evaluate(Files{{"x.csv", simulated_scores(1, ".png")}}, {}).results[0].mean;
  EXPECT_TRUE(whole.contains("fmr1000"));
  EXPECT_EQ(whole.at("rank1_gallery"), 20);
  const std::string text = simulated_scores(1, ".png");
  const Figures part = evaluate(Files{{"x.csv", text.substr(0, text.find("\n4_0.png"))}}, {}).results[0].mean;
  EXPECT_TRUE(part.contains("fmr100"));
  EXPECT_FALSE(part.contains("fmr1000") || part.contains("rank1"));
}

TEST(Evaluation, FusesIndependentSystemsToABetterOne) {
  const Files files{{"x.csv", simulated_scores(1, ".png")}, {"y.csv", simulated_scores(2, ".xyt")}};
  const auto results = evaluate(files, {.fuse = {"x"}}).results;
  ASSERT_EQ(results.at(2).name, "x+y");
  EXPECT_EQ(results[2].impostor_pairs, results[0].impostor_pairs);
  EXPECT_GT(results[2].mean.at("auc"), std::max(results[0].mean.at("auc"), results[1].mean.at("auc")));
  EXPECT_NE(refusal_of({files[0], {"z.txt", "1 2\n-1 1\n"}}, {.fuse = {"x"}}).find("does not name its pairs"),
            std::string::npos);
}

TEST(Evaluation, FitsAFusionWithoutTheIdentitiesThatItScores) {
  const auto fused = [](int changed) {
    const Files files{{"x.csv", simulated_scores(1, ".png", changed)},
                      {"y.csv", simulated_scores(2, ".png")}};
    return evaluate(files, {.fuse = {"x", "y"}}).results.at(2).folds.at(0).scores;
  };
  const auto before = fused(-1), after = fused(0);
  std::size_t moved = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    // Files 0 to 5 are the two changed identities'.
    if (before[i].a < 6 && before[i].b >= 6) {
      EXPECT_EQ(before[i].score, after[i].score);
    }
    moved += before[i].a >= 6 && before[i].score != after[i].score ? 1 : 0;
  }
  EXPECT_GT(moved, 0U);
}

}  // namespace
}  // namespace topoprint::test

// Agreement with the outputs of the paper's authors' own code.
#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "base/dense.hpp"
#include "fingerprint/paper/hong.hpp"
#include "fingerprint/paper/lpot.hpp"
#include "fingerprint/paper/prints.hpp"

namespace topoprint::test {
namespace {

using nlohmann::json;
using Points = std::vector<std::pair<float, float>>;

constexpr double kRelative = 1e-4;

json read_stage_file(const std::string& name) {
  return json::parse(read_bytes(reference_path("golden/stages/" + name + ".json")));
}

struct Traced {
  json authors;
  PaperStages ours;
};

const std::map<std::string, Traced>& traced_prints() {
  static const auto prints = [] {
    std::map<std::string, Traced> traced;
    for (const std::string name : {"101_1", "101_2", "101_3", "102_1", "102_2", "103_1"}) {
      const json authors = read_stage_file(name);
      PaperOptions options;
      for (const auto& anchor : authors["anchors_xy"]) options.anchors.push_back({anchor[0], anchor[1]});
      traced.emplace(name, Traced{authors, trace_paper_stages(authors_ridge_map(name), options)});
    }
    return traced;
  }();
  return prints;
}

void expect_same_diagram(const Diagram& ours, const json& authors) {
  Points points;
  for (const auto& pair : ours) points.emplace_back(pair.birth, pair.death);
  std::ranges::sort(points);
  EXPECT_EQ(points, authors.get<Points>());
}

/// Each entry is held to its own size, down to `floor`. Returns the worst relative error.
double worst_error(const std::vector<float>& ours, const json& authors, double floor) {
  EXPECT_EQ(ours.size(), authors.size());
  double worst = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const double expected = authors.at(i);
    const double error = std::abs(ours[i] - expected) / std::max(std::abs(expected), floor);
    if (!(error <= worst)) worst = error;
  }
  return worst;
}

TEST(PaperGolden, DiagramsAreIdentical) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const auto& [name, print] : traced_prints()) {
    SCOPED_TRACE(name);
    const auto& [authors, ours] = print;
    EXPECT_DOUBLE_EQ(ours.ridge_fraction, authors["ridge_fraction"]);
    expect_same_diagram(ours.ridge.global, authors["global_h1_ridge"]);
    expect_same_diagram(ours.valley.global, authors["global_h1_valley"]);
    ASSERT_EQ(ours.ridge.local.size(), 64U);
    for (std::size_t i = 0; i < 64; ++i) {
      expect_same_diagram(ours.ridge.local[i], authors["local_h1_ridge"][i]);
      expect_same_diagram(ours.valley.local[i], authors["local_h1_valley"][i]);
    }
  }
}

TEST(PaperGolden, VectorsAgree) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const auto& [name, print] : traced_prints()) {
    SCOPED_TRACE(name);
    const auto& [authors, ours] = print;
    EXPECT_EQ(betti_vector(ours), authors["betti_global"].get<std::vector<float>>());
    // The image has unit length, so its far tails, under 1e-4, are held to 1e-8.
    const double image_error = worst_error(persistence_image_vector(ours), authors["pi_global"], 1e-4);
    const double topolr_error = worst_error(topolr_vector(ours), authors["topolr"], 1e-12);
    EXPECT_LE(image_error, kRelative);
    EXPECT_LE(topolr_error, kRelative);
    RecordProperty(
        name, (testing::Message() << "image " << image_error << ", topolr " << topolr_error).GetString());
  }
}

std::map<std::string, float> nine_scores(const PaperStages& a, const PaperStages& b, bool keep_order) {
  const auto l2 = [&](auto vector_of) { return -std::sqrt(squared_distance(vector_of(a), vector_of(b))); };
  const auto lpot = [keep_order, first = lpot_features(a), second = lpot_features(b)](LpotOptions options) {
    options.keep_order = keep_order;
    return lpot_score(first, second, options);
  };
  return {{"dt_l2_50", l2(distance_vector_50)},
          {"dt_l2_150", l2(distance_vector_150)},
          {"betti_l1", -l1_distance(betti_vector(a), betti_vector(b))},
          {"pi_l2", l2(persistence_image_vector)},
          {"lpot", lpot({})},
          {"lpot_no_geo", lpot({.geometry_weight = 0})},
          {"lpot_no_dustbin", lpot({.dustbin_mass = 0})},
          {"lpot_ridge_only", lpot({.channels = LpotChannels::ridge})},
          {"lpot_valley_only", lpot({.channels = LpotChannels::valley})}};
}

TEST(PaperGolden, NinePairScoresAgreeInEitherOrder) {
  SKIP_WITHOUT_REFERENCE_DATA();
  const json pairs = read_stage_file("pairs");
  ASSERT_EQ(pairs.size(), 15U);
  for (const bool keep_order : {true, false}) {
    std::map<std::string, double> worst;
    for (const auto& pair : pairs) {
      for (const auto& [method, score] :
           nine_scores(traced_prints().at(pair["a"]).ours, traced_prints().at(pair["b"]).ours, keep_order)) {
        const double error = std::abs(score / pair[method].get<double>() - 1);
        EXPECT_LE(error, kRelative) << method << " of " << pair["a"] << " and " << pair["b"]
                                    << ", keep_order " << keep_order;
        worst[method] = std::max(worst[method], error);
      }
    }
    RecordProperty(keep_order ? "given_order" : "canonical_order", json(worst).dump());
  }
}

TEST(PaperGolden, EnhancementAndFrequencyAgreeOnAllEightyPrints) {
  SKIP_WITHOUT_REFERENCE_DATA();
  std::ifstream table(reference_path("golden/db1b_frequency.csv"));
  std::string name;
  std::getline(table, name);
  std::vector<double> agreements;
  double worst_frequency = 0;
  double mean = 0;
  double rounded = 0;
  for (char comma = 0; std::getline(table >> std::ws, name, ',') && table >> mean >> comma >> rounded;) {
    SCOPED_TRACE(name);
    const auto image = read_gray(reference_path("data/fvc2000_db1_b/" + name + ".tif"));
    const auto region = hong_region(image);
    const auto frequency = hong_frequency(region, hong_orientation(region.normalized));
    EXPECT_DOUBLE_EQ(frequency.rounded, rounded);
    EXPECT_NEAR(frequency.mean, mean, 1e-4);
    worst_frequency = std::max(worst_frequency, std::abs(frequency.mean - mean));

    const auto same = map_pixels([](auto a, auto b) { return a == b ? 1 : 0; }, paper_ridge_map(image),
                                 authors_ridge_map(name));
    agreements.push_back(static_cast<double>(std::ranges::count(same.values, 1)) /
                         static_cast<double>(same.size()));
    EXPECT_GE(agreements.back(), 0.999);
  }
  ASSERT_EQ(agreements.size(), 80U);
  RecordProperty("least_agreement", json(std::ranges::min(agreements)).dump());
  RecordProperty("worst_frequency", json(worst_frequency).dump());
}

}  // namespace
}  // namespace topoprint::test

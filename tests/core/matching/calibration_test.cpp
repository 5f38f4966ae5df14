#include "matching/calibration.hpp"

#include <cmath>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

TEST(Calibration, RecoversAnExponentialTail) {
  Random random(4);
  std::vector<double> scores(50'000);
  for (double& score : scores) score = -std::log(1 - random.uniform());
  const Calibration calibration = calibrate({scores});
  EXPECT_EQ(calibration.floor(), 1e-5);
  for (const double rate : {0.5, 1e-2, 1e-3, 1e-4}) {
    EXPECT_NEAR(std::log(calibration.rate_of(-std::log(rate)) / rate), 0, 0.7);
    EXPECT_NEAR(calibration.rate_of(calibration.score_at(rate)) / rate, 1, 1e-9);
  }
  EXPECT_EQ(calibration.rate_of(-1), 1);
  EXPECT_EQ(calibration.rate_of(1e6), 1e-5);
}

TEST(Calibration, SensorsCountAlikeAndNoneIsFarAboveTheStatedRate) {
  Random random(5);
  const auto sensor = [&](std::size_t pairs, double shift) {
    std::vector<double> scores(pairs);
    for (double& score : scores) score = shift - std::log(1 - random.uniform());
    return scores;
  };
  const double unshifted = -std::log(0.01);
  EXPECT_NEAR(calibrate({sensor(60'000, 0), sensor(6'000, 2)}).score_at(0.01), unshifted + 1, 0.2);
  const Calibration far_apart = calibrate({sensor(60'000, 0), sensor(6'000, 20)});
  EXPECT_NEAR(far_apart.score_at(0.001), unshifted + 20, 0.3);
  EXPECT_EQ(far_apart.floor(), 1e-5);
}

TEST(Calibration, CountsEveryTiedScoreAsAFalseMatch) {
  std::vector<double> scores(1000, 1);
  scores.front() = 0;
  scores.back() = 2;
  EXPECT_DOUBLE_EQ(calibrate({scores}).rate_of(1), 0.999);
  EXPECT_EQ(error_code_of([] { calibrate({{3, 3}}); }), ErrorCode::unusable_dataset);
  EXPECT_NEAR(rate_in_gallery(0.1, 2), 0.19, 1e-12);
}

}  // namespace
}  // namespace topoprint::test

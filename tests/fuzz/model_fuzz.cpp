#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>

#include "checks.hpp"
#include "matching/model_data.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  const auto model = test::unless_refused([&] { return Model::from_json(std::string(data, data + size)); });
  if (!model) return 0;
  for (const auto& [name, method] : model->data().methods) {
    const Calibration& calibration = method.calibration;
    for (const double score :
         {-1e30, 0.0, std::midpoint(calibration.scores[0], calibration.scores[1]), 1e30}) {
      const double rate = calibration.rate_of(score);
      test::check(rate > 0 && rate <= 1, "a false match rate is above 0 and at most 1");
    }
    test::check(std::isfinite(calibration.score_at(calibration.floor())), "the floor has a threshold");
  }
  const std::string written = model->to_json();
  test::check(Model::from_json(written).to_json() == written,
              "a model that is read can be written and read again");
  return 0;
}

#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>

#include "checks.hpp"
#include "matching/model_json.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  const auto model = test::unless_refused([&] { return parse_model(std::string(data, data + size)); });
  if (!model) return 0;
  for (const auto& [name, method] : model->methods) {
    const Calibration& calibration = method.calibration;
    for (const double score :
         {-1e30, 0.0, std::midpoint(calibration.scores[0], calibration.scores[1]), 1e30}) {
      const double rate = calibration.rate_of(score);
      test::check(rate > 0 && rate <= 1, "a false match rate is above 0 and at most 1");
    }
    test::check(std::isfinite(calibration.threshold_for(calibration.floor())), "the floor has a threshold");
  }
  const std::string written = model_json(*model);
  test::check(model_json(parse_model(written)) == written,
              "a model that is read can be written and read again");
  return 0;
}

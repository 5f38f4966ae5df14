#include "matching/model_data.hpp"

#include <algorithm>

namespace topoprint {

const std::vector<float>& parameter(const Parameters& parameters, std::string_view name, std::size_t length) {
  const auto found = parameters.find(name);
  if (found == parameters.end() || found->second.size() != length) {
    throw Error(ErrorCode::bad_model,
                "the model needs '" + std::string(name) + "' to hold " + std::to_string(length) + " numbers");
  }
  return found->second;
}

double ScoreHistogram::genuine_below(double score) const {
  const double bins_below = (score - low) / (high - low) * static_cast<double>(genuine.size());
  double share = 0;
  for (std::size_t bin = 0; bin < genuine.size(); ++bin)
    share += genuine[bin] * std::clamp(bins_below - static_cast<double>(bin), 0.0, 1.0);
  return share;
}

Model::Model(ModelData data) : data_(std::make_shared<const ModelData>(std::move(data))) {}

const FittedMethod& ModelData::fitted(std::string_view method) const {
  const auto found = methods.find(method);
  if (found == methods.end()) {
    throw Error(ErrorCode::bad_model,
                "the model was not trained for " + std::string(method) + "; train one that is");
  }
  return found->second;
}

bool ModelData::was_trained_on(std::uint64_t checksum) const {
  return std::ranges::any_of(
      trained_on, [&](const auto& set) { return std::ranges::binary_search(set.checksums, checksum); });
}

}  // namespace topoprint

#include "fingerprint/topolr/pair_logistic.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/limits.hpp"
#include "fingerprint/topolr/pair_batch.hpp"
#include "fingerprint/topolr/pair_sampler.hpp"
#include "fingerprint/topolr/pair_terms.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

using Vectors = std::span<const std::span<const float>>;

constexpr double kLeastSd = 1e-10;      // A feature that varies less is constant, and is left unscaled.
constexpr float kLargestEntry = 1e12F;  // Sums of products of entries must fit in a float.
constexpr int kMostPairs = 10'000'000;  // In a batch, or for the standardiser.

struct Standardizer {
  Grid<double> mean;
  Grid<double> sd;
};

void write_features(std::span<const float> u, std::span<const float> v, Grid<double>& features) {
  for (int k = 0; k < features.width; ++k) {
    const double low = features(k, pair_min) = std::min(u[k], v[k]);
    const double high = features(k, pair_max) = std::max(u[k], v[k]);
    features(k, pair_difference) = high - low;
    features(k, pair_product) = low * high;
  }
}

Standardizer fit_standardizer(Vectors vectors, const std::vector<IndexPair>& pairs) {
  // Sums are taken about the first pair, so that a constant feature has an SD of exactly 0.
  Grid<double> origin(static_cast<int>(vectors.front().size()), pair_blocks);
  Grid<double> features = origin;
  Grid<double> sums = origin;
  Grid<double> squares = origin;
  write_features(vectors[pairs.front().first], vectors[pairs.front().second], origin);
  for (const auto [u, v] : pairs) {
    write_features(vectors[u], vectors[v], features);
    for (std::size_t i = 0; i < features.size(); ++i) {
      const double offset = features.values[i] - origin.values[i];
      sums.values[i] += offset;
      squares.values[i] += offset * offset;
    }
  }
  const auto count = static_cast<double>(pairs.size());
  const auto sd_of = [count](double sum, double square) {
    const double sd = std::sqrt(std::max(0.0, square - sum * sum / count) / (count - 1));
    return sd < kLeastSd ? 1 : sd;
  };
  return {.mean = map_pixels([count](double first, double sum) { return first + sum / count; }, origin, sums),
          .sd = map_pixels(sd_of, sums, squares)};
}

/// The logit of weights on standardised features, as one on plain features. Each weight is rounded to the
/// float that is kept, before the bias makes up for it, so that the rounding cancels at the mean.
PairLogit fold(const PairLogit& standardized, const Standardizer& standardizer) {
  auto weights =
      map_pixels([](double weight, double sd) -> double { return static_cast<float>(weight / sd); },
                 standardized.weights, standardizer.sd);
  const double at_mean =
      std::inner_product(weights.values.begin(), weights.values.end(), standardizer.mean.values.begin(), 0.0);
  return {std::move(weights), standardized.bias - at_mean};
}

void descend(PairLogit& standardized, const PairResiduals& residuals, const Standardizer& standardizer,
             double rate, const PairLogisticOptions& options) {
  const double batch_size = 2.0 * options.pairs_per_class;
  const auto step = [&](double weight, double sum, double mean, double sd) {
    const double gradient = (sum - mean * residuals.total) / sd / batch_size + options.penalty * weight;
    return weight - rate * gradient;
  };
  standardized.weights =
      map_pixels(step, standardized.weights, residuals.by_feature, standardizer.mean, standardizer.sd);
  standardized.bias -= rate * residuals.total / batch_size;
}

void check_data(Vectors vectors, std::span<const int> identities, std::span<const int> groups) {
  require(identities.size() == vectors.size() && (groups.empty() || groups.size() == vectors.size()),
          "each vector needs one identity, and one group if there are groups");
  for (const auto vector : vectors) {
    require(
        !vector.empty() && vector.size() <= limits::kVectorLength && vector.size() == vectors.front().size(),
        "the vectors must have one length, from 1 to 1048576");
    require(std::ranges::all_of(vector, [](float entry) { return std::abs(entry) <= kLargestEntry; }),
            "a vector's entries must be numbers from -1e12 to 1e12");
  }
}

void check_options(const PairLogisticOptions& options) {
  require(options.rounds >= 0 && options.decay_period >= 1,
          "rounds must be at least 0, and the decay period at least 1");
  require(options.pairs_per_class >= 1 && options.pairs_per_class <= kMostPairs,
          "pairs per class must be from 1 to 10000000");
  require(options.standardizer_pairs >= 2 && options.standardizer_pairs <= kMostPairs,
          "standardizer pairs must be from 2 to 10000000");
  require(options.learning_rate > 0 && options.decay > 0 && options.decay <= 1,
          "the learning rate must be above 0, and its decay above 0 and at most 1");
  require(options.penalty >= 0 && options.penalty * options.learning_rate <= 1,
          "the penalty must be from 0 to 1 / learning rate");
}

}  // namespace

PairLogistic fit_pair_logistic(Vectors vectors, std::span<const int> identities,
                               const PairLogisticOptions& options) {
  check_data(vectors, identities, options.groups);
  check_options(options);
  Random random(options.seed);
  const PairSampler sampler(identities, options.groups);
  const PairBatches batches(vectors);
  const auto standardizer =
      fit_standardizer(vectors, sampler.draw_distinct(options.standardizer_pairs, random));

  PairLogit standardized{Grid<double>(standardizer.mean.width, pair_blocks)};
  const auto per_class = static_cast<std::size_t>(options.pairs_per_class);
  std::vector<IndexPair> batch(2 * per_class);
  double rate = options.learning_rate;
  for (int round = 0; round < options.rounds; ++round) {
    if (round > 0 && round % options.decay_period == 0) rate *= options.decay;
    for (std::size_t i = 0; i < batch.size(); ++i) batch[i] = sampler.draw(i < per_class, random);
    descend(standardized, batches.residuals(fold(standardized, standardizer), batch, per_class), standardizer,
            rate, options);
  }

  const auto [weights, bias] = fold(standardized, standardizer);
  return {.weights = map_pixels([](double weight) { return static_cast<float>(weight); }, weights).values,
          .bias = static_cast<float>(bias)};
}

double pair_probability(const PairLogistic& model, std::span<const float> u, std::span<const float> v) {
  require(u.size() == v.size() && model.weights.size() == pair_blocks * u.size(),
          "both vectors must have the length that the model was trained on");
  const double logit = weigh_pair_features(model.weights, u, v) + model.bias;
  require(std::isfinite(logit), "the vectors and the model must hold finite numbers");
  return logistic(logit);
}

}  // namespace topoprint

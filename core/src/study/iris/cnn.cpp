#include "study/iris/cnn.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "study/iris/classes.hpp"
#include "study/iris/convolution.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

constexpr int kKernelArea = kKernelSide * kKernelSide;

// Adam's constants, as Keras has them.
constexpr float kMomentumDecay = 0.9F;
constexpr float kVarianceDecay = 0.999F;
constexpr float kEpsilon = 1e-7F;

/// Everything that the network computes for a batch. The dense layers' inputs end in a bias column.
struct Activations {
  std::vector<std::array<Pooled, 2>> stages;
  Matrix flattened;
  Matrix hidden;
  Matrix logits;
};

Activations run_forward(const Cnn& network, const Matrix& images) {
  const auto& [first, second, dense, last] = network.layers;
  Activations pass{.flattened = {dense.height, images.height, 1}};
  for (int i = 0; i < images.height; ++i) {
    auto& [early, late] = pass.stages.emplace_back();
    early = convolve_and_pool(row_of(images, i), network.side, first);
    late = convolve_and_pool(early.values.values, pooled_side(network.side), second);
    std::ranges::copy(late.values.values, pass.flattened.row(i));
  }
  const auto relu = [](float value) { return std::max(value, 0.0F); };
  pass.hidden = with_bias_column(map_pixels(relu, matrix_product(pass.flattened, dense)));
  pass.logits = matrix_product(pass.hidden, last);
  return pass;
}

/// Replaces the logits by the gradient of the rows' mean softmax cross-entropy.
void to_loss_gradient(Matrix& logits, std::span<const int> labels) {
  const float weight = 1.0F / static_cast<float>(logits.height);
  for (int y = 0; y < logits.height; ++y) {
    const auto row = row_of(logits, y);
    const float greatest = std::ranges::max(row);
    double sum = 0;
    for (float& value : row) {
      value = std::exp(std::max(value - greatest, kLeastLogit));
      sum += value;
    }
    for (float& value : row) value *= static_cast<float>(weight / sum);
    row[labels[y]] -= weight;
  }
}

/// From the gradient at a dense layer's outputs, that at its inputs (and, last, at its bias column).
Matrix back_through(const Matrix& layer, const Matrix& gradient) {
  return transposed(matrix_product(layer, transposed(gradient)));
}

/// Glorot's uniform weights, and biases of 0.
Matrix random_layer(int inputs, int outputs, int fan_out, Random& random) {
  Matrix layer(outputs, inputs + 1);
  const double reach = std::sqrt(6.0 / (inputs + fan_out));
  std::generate(layer.row(0), layer.row(inputs),
                [&] { return static_cast<float>(random.uniform(-reach, reach)); });
  return layer;
}

Cnn random_network(int side, int classes, const CnnOptions& options, Random& random) {
  const auto [first, second] = options.filters;
  const int last_side = pooled_side(pooled_side(side));
  return {side,
          {random_layer(kKernelArea, first, kKernelArea * first, random),
           random_layer(kKernelArea * first, second, kKernelArea * second, random),
           random_layer(last_side * last_side * second, options.hidden_units, options.hidden_units, random),
           random_layer(options.hidden_units, classes, classes, random)}};
}

class Adam {
 public:
  Adam(const CnnLayers& layers, float rate) : rate_(rate) {
    for (std::size_t k = 0; k < layers.size(); ++k)
      momentum_[k] = variance_[k] = {layers[k].width, layers[k].height};
  }

  void descend(CnnLayers& layers, const CnnLayers& gradient) {
    ++steps_;
    const auto rate = static_cast<float>(rate_ * std::sqrt(1 - std::pow(kVarianceDecay, steps_)) /
                                         (1 - std::pow(kMomentumDecay, steps_)));
    for (std::size_t k = 0; k < layers.size(); ++k) {
      for (std::size_t i = 0; i < layers[k].size(); ++i) {
        const float slope = gradient[k].values[i];
        float& momentum = momentum_[k].values[i];
        float& variance = variance_[k].values[i];
        momentum += (1 - kMomentumDecay) * (slope - momentum);
        variance += (1 - kVarianceDecay) * (slope * slope - variance);
        layers[k].values[i] -= rate * momentum / (std::sqrt(variance) + kEpsilon);
      }
    }
  }

 private:
  float rate_;
  int steps_ = 0;
  CnnLayers momentum_;
  CnnLayers variance_;
};

}  // namespace

CnnLayers cnn_gradient(const Cnn& network, const Grid<float>& images, std::span<const int> labels) {
  const auto& [first, second, dense, last] = network.layers;
  require_samples(images, network.side * network.side);
  const auto is_class = [classes = last.width](int label) { return label >= 0 && label < classes; };
  require(std::ssize(labels) == images.height && std::ranges::all_of(labels, is_class),
          "each image needs a label that the network has an output for");
  Activations pass = run_forward(network, images);

  Matrix& at_logits = pass.logits;
  to_loss_gradient(at_logits, labels);
  const Matrix at_units = back_through(last, at_logits);
  Matrix at_hidden(dense.width, images.height);
  for (int y = 0; y < at_hidden.height; ++y) {
    for (int x = 0; x < at_hidden.width; ++x) at_hidden(x, y) = pass.hidden(x, y) > 0 ? at_units(x, y) : 0;
  }
  const Matrix at_flattened = back_through(dense, at_hidden);

  const std::array filters{transposed(first), transposed(second)};
  std::array at_filters{Matrix(first.height, first.width), Matrix(second.height, second.width)};
  for (int i = 0; i < images.height; ++i) {
    const auto& [early, late] = pass.stages[i];
    std::vector<float> at_early(early.values.size());
    backpropagate_pooled(early.values.values, pooled_side(network.side), filters[1], late,
                         row_of(at_flattened, i), at_filters[1], at_early);
    backpropagate_pooled(row_of(images, i), network.side, filters[0], early, at_early, at_filters[0], {});
  }
  return {transposed(at_filters[0]), transposed(at_filters[1]),
          matrix_product(transposed(pass.flattened), at_hidden),
          matrix_product(transposed(pass.hidden), at_logits)};
}

Cnn fit_cnn(const Grid<float>& images, std::span<const int> labels, const CnnOptions& options) {
  const int classes = count_classes(images, labels);
  const auto side = static_cast<int>(std::lround(std::sqrt(images.width)));
  require(side >= 10 && side <= 256 && side * side == images.width,
          "each row must be a square image of 10 to 256 pixels a side");
  Random random(options.seed);
  Cnn network = random_network(side, classes, options, random);
  Adam adam(network.layers, options.learning_rate);
  for (int epoch = 0; epoch < options.epochs; ++epoch) {
    const auto order = random.sample(labels.size(), labels.size());
    for (std::size_t first = 0; first < order.size(); first += options.batch) {
      if (options.cancelled != nullptr && *options.cancelled) throw Error(ErrorCode::cancelled, "cancelled");
      Matrix batch(images.width, std::min(options.batch, static_cast<int>(order.size() - first)));
      std::vector<int> batch_labels(batch.height);
      for (int i = 0; i < batch.height; ++i) {
        std::ranges::copy(row_of(images, static_cast<int>(order[first + i])), batch.row(i));
        batch_labels[i] = labels[order[first + i]];
      }
      adam.descend(network.layers, cnn_gradient(network, batch, batch_labels));
    }
  }
  return network;
}

std::vector<int> classify(const Cnn& network, const Grid<float>& images) {
  require_samples(images, network.side * network.side);
  return best_classes(run_forward(network, images).logits);
}

}  // namespace topoprint

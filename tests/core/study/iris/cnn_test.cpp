#include "study/iris/cnn.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

constexpr int kSide = 15;  // Odd at the first pooling, so a row and a column are dropped.
const CnnOptions kSmall{.filters = {3, 4}, .hidden_units = 6, .epochs = 1, .batch = 4};

using Layers = std::array<Grid<double>, 4>;

/// Noise, with a bright bar somewhere: upright for label 0, level for 1, and none for 2.
Grid<float> bars(std::uint64_t seed, const std::vector<int>& labels) {
  Random random(seed);
  Grid<float> images(kSide * kSide, static_cast<int>(labels.size()));
  for (float& value : images.values) value = static_cast<float>(random.uniform(0, 0.2));
  for (int i = 0; i < images.height; ++i) {
    const int place = 3 + static_cast<int>(random.below(7));
    for (int k = 0; k < kSide && labels[i] < 2; ++k) {
      images(labels[i] == 0 ? k * kSide + place : place * kSide + k, i) += 1;
    }
  }
  return images;
}

std::vector<double> dense(const Grid<double>& layer, const std::vector<double>& input) {
  std::vector<double> output(layer.row(layer.height - 1), layer.row(layer.height));
  for (int k = 0; k < layer.width; ++k) {
    for (int i = 0; i + 1 < layer.height; ++i) output[k] += layer(k, i) * input.at(i);
  }
  return output;
}

std::vector<double> stage(const Grid<double>& layer, const std::vector<double>& image, int side) {
  const int channels = layer.height / 9;
  const int pooled = (side - 2) / 2;
  std::vector<double> output(pooled * pooled * layer.width);
  for (int y = 0; y < 2 * pooled; ++y) {
    for (int x = 0; x < 2 * pooled; ++x) {
      std::vector<double> patch(9 * channels);
      for (int i = 0; i < 9 * channels; ++i) {
        patch[i] = image[((y + i / channels / 3) * side + x + i / channels % 3) * channels + i % channels];
      }
      double* best = &output[(y / 2 * pooled + x / 2) * layer.width];
      for (const double response : dense(layer, patch)) {
        *best = std::max(*best, response);
        ++best;
      }
    }
  }
  return output;
}

double mean_loss(const Layers& layers, const Grid<float>& images, const std::vector<int>& labels) {
  double loss = 0;
  for (int i = 0; i < images.height; ++i) {
    const auto early = stage(layers[0], {images.row(i), images.row(i + 1)}, kSide);
    auto hidden = dense(layers[2], stage(layers[1], early, (kSide - 2) / 2));
    for (double& value : hidden) value = std::max(value, 0.0);
    const auto logits = dense(layers[3], hidden);
    double total = 0;
    for (const double logit : logits) total += std::exp(logit);
    loss += std::log(total) - logits[labels[i]];
  }
  return loss / images.height;
}

TEST(Cnn, BackpropagationMatchesFiniteDifferences) {
  const std::vector labels{0, 1, 2};
  const auto images = bars(1, labels);
  const Cnn network = fit_cnn(images, labels, kSmall);
  const CnnLayers gradient = cnn_gradient(network, images, labels);
  Layers layers;
  for (int k = 0; k < 4; ++k)
    layers[k] = map_pixels([](float weight) -> double { return weight; }, network.layers[k]);
  constexpr double kStep = 1e-7;
  for (int k = 0; k < 4; ++k) {
    EXPECT_GT(std::ranges::max(gradient[k].values), 0.01);
    for (std::size_t i = 0; i < layers[k].size(); ++i) {
      Layers up = layers, down = layers;
      up[k].values[i] += kStep;
      down[k].values[i] -= kStep;
      const double slope = (mean_loss(up, images, labels) - mean_loss(down, images, labels)) / (2 * kStep);
      ASSERT_NEAR(gradient[k].values[i], slope, 1e-6) << "layer " << k << ", weight " << i;
    }
  }
}

TEST(Cnn, LearnsShapesAndRepeatsItself) {
  std::vector<int> labels(45);
  for (int i = 0; i < 45; ++i) labels[i] = i % 3;
  const CnnOptions options{
      .filters = {4, 8}, .hidden_units = 16, .epochs = 15, .batch = 8, .learning_rate = 0.01F};
  const Cnn network = fit_cnn(bars(1, labels), labels, options);
  EXPECT_EQ(classify(network, bars(2, labels)), labels);
  EXPECT_EQ(network.layers, fit_cnn(bars(1, labels), labels, options).layers);
}

TEST(Cnn, RefusesBadArgumentsAndCanBeCancelled) {
  const std::vector labels{0, 1};
  const std::atomic<bool> stop = true;
  EXPECT_EQ(error_code_of([&] { fit_cnn(Grid<float>(120, 2), labels); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { fit_cnn(Grid<float>(81, 2), labels); }), ErrorCode::invalid_argument);
  EXPECT_EQ(error_code_of([&] { fit_cnn(bars(1, labels), labels, {.cancelled = &stop}); }),
            ErrorCode::cancelled);
}

}  // namespace
}  // namespace topoprint::test

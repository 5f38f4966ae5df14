#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "topoprint/image/grid.hpp"

/// The iris paper's baseline: two unpadded 3x3 convolutions, each with ReLU and 2x2 max-pooling, then a dense
/// layer with ReLU and one with softmax. Each row of `images` is a square image, with values near 0 to 1.
namespace topoprint {

/// The paper gives the epochs and the rate. The widths and the batch are our choice.
struct CnnOptions {
  std::array<int, 2> filters{16, 32};
  int hidden_units = 128;
  int epochs = 20;
  int batch = 32;
  float learning_rate = 1e-3F;  ///< Of Adam.
  std::uint64_t seed = 1;
  const std::atomic<bool>* cancelled = nullptr;  ///< Once true, training throws `cancelled`.
};

/// A column an output and a row an input, then a row of biases. Inputs run by row, column, then channel.
using CnnLayers = std::array<Grid<float>, 4>;

struct Cnn {
  int side = 0;  ///< Of its images: at least 10 pixels.
  CnnLayers layers;
};

Cnn fit_cnn(const Grid<float>& images, std::span<const int> labels, const CnnOptions& options = {});

std::vector<int> classify(const Cnn& network, const Grid<float>& images);

/// The gradient of the mean cross-entropy over the images, by backpropagation.
CnnLayers cnn_gradient(const Cnn& network, const Grid<float>& images, std::span<const int> labels);

}  // namespace topoprint

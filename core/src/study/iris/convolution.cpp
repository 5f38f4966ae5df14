#include "study/iris/convolution.hpp"

#include <algorithm>

#include "base/dense.hpp"

namespace topoprint {

Pooled convolve_and_pool(std::span<const float> image, int side, const Matrix& filters) {
  const int channels = static_cast<int>(image.size()) / (side * side);
  const int run = kKernelSide * channels;  // One row of a patch lies together in memory.
  const int places = pooled_side(side);
  Pooled output{{filters.width, places * places}, {filters.width, places * places}};
  // A row of the output at a time, so that its patches stay in the cache.
  Matrix patches(filters.height, 4 * places, 1);
  Matrix responses(filters.width, patches.height);
  for (int row = 0; row < places; ++row) {
    for (int patch = 0; patch < patches.height; ++patch) {
      const int corner = patch / places;
      const Pixel start{2 * (patch % places) + corner % 2, 2 * row + corner / 2};
      for (int y = 0; y < kKernelSide; ++y) {
        std::copy_n(&image[((start.y + y) * side + start.x) * channels], run, &patches(y * run, patch));
      }
    }
    multiply_fused(patches.row(0), filters.row(0), responses.row(0), patches.height, filters.height,
                   filters.width);
    float* best = output.values.row(row * places);  // Starting from 0 is the ReLU.
    int* winner = output.winner.row(row * places);
    const int count = places * filters.width;
    for (int corner = 0; corner < 4; ++corner) {
      const float* response = responses.row(corner * places);
      for (int i = 0; i < count; ++i) {
        const int earlier = winner[i];
        winner[i] = earlier + (response[i] > best[i]) * (corner - earlier);
        best[i] = std::max(best[i], response[i]);
      }
    }
  }
  return output;
}

// Pooling and ReLU leave about one convolution in eight with a gradient, so this visits those alone.
void backpropagate_pooled(std::span<const float> image, int side, const Matrix& filters, const Pooled& output,
                          std::span<const float> output_gradient, Matrix& filter_gradient,
                          std::span<float> image_gradient) {
  const int channels = static_cast<int>(image.size()) / (side * side);
  const int run = kKernelSide * channels;
  const int places = pooled_side(side);
  for (int place = 0; place < places * places; ++place) {
    const int origin = 2 * (place / places * side + place % places);
    for (int filter = 0; filter < filters.height; ++filter) {
      if (output.values(filter, place) == 0) continue;
      const float gradient = output_gradient[place * filters.height + filter];
      const int corner = output.winner(filter, place);
      const auto sums = row_of(filter_gradient, filter);
      sums.back() += gradient;
      for (int y = 0; y < kKernelSide; ++y) {
        const int start = (origin + (corner / 2 + y) * side + corner % 2) * channels;
        add_scaled(sums.subspan(y * run, run), gradient, image.subspan(start));
        if (image_gradient.empty()) continue;
        add_scaled(image_gradient.subspan(start, run), gradient, row_of(filters, filter).subspan(y * run));
      }
    }
  }
}

}  // namespace topoprint

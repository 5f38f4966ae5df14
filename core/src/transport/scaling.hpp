#pragma once

#include <cstddef>
#include <vector>

namespace topoprint {

/// A matrix of zeros whose rows are padded to whole vectors, none of which straddles two cache lines.
class PaddedMatrix {
 public:
  PaddedMatrix(int width, int height);
  PaddedMatrix(PaddedMatrix&&) = default;  // A copy would not be aligned.

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  float* row(int y) { return storage_.data() + start_ + y * stride_; }
  [[nodiscard]] const float* row(int y) const { return storage_.data() + start_ + y * stride_; }

 private:
  int width_;
  int height_;
  std::size_t stride_;
  std::vector<float> storage_;
  std::size_t start_ = 0;
};

/// kernel = exp(factor · costs), held to the range of a float; underflow gives 0.
void exponentiate(const PaddedMatrix& costs, float factor, PaddedMatrix& kernel);

/// Half a Sinkhorn round: scalings[x] = masses[x] / Σ weights[y] · kernel(x, y), or 0 for a zero mass.
/// Each array is a stride long. Returns false if a float cannot be trusted with the result.
bool fit_scalings(const PaddedMatrix& kernel, const PaddedMatrix& transposed, const float* weights,
                  const float* masses, float* scalings);

/// Σ kernel(x, y) · row_scalings[y] · column_scalings[x] · costs(x, y)
double plan_cost(const PaddedMatrix& kernel, const float* row_scalings, const float* column_scalings,
                 const PaddedMatrix& costs);

}  // namespace topoprint

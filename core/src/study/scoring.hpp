#pragma once

#include <map>
#include <span>
#include <vector>

#include "matching/methods.hpp"

namespace topoprint {

/// Indices of files.
using FilePair = std::pair<std::uint32_t, std::uint32_t>;

/// The chosen methods and their inputs, run together over many pairs of images.
class Scorer {
 public:
  using ParametersByMethod = std::map<const Method*, Parameters>;
  using ScoresByMethod = std::map<const Method*, std::vector<double>>;

  explicit Scorer(const MethodList& methods);

  [[nodiscard]] const MethodList& methods() const { return methods_; }
  /// How many values `measure` writes.
  [[nodiscard]] std::size_t width() const { return width_; }

  /// Runs each method's `compare`. It does not depend on any training, so it is done once a pair.
  void measure(const Specimen& a, const Specimen& b, float* measured) const;
  [[nodiscard]] std::vector<float> measure_each(std::span<const Specimen> specimens,
                                                std::span<const FilePair> pairs) const;

  [[nodiscard]] ParametersByMethod parameters_in(const ModelData& model) const;
  /// Fits every method on these pairs, which are all that it sees, and scores them.
  [[nodiscard]] std::pair<ParametersByMethod, ScoresByMethod> fit(std::span<const Example> examples,
                                                                  std::span<const Pair> pairs) const;
  /// A pair with an image that lacks a method's features gets `kFailedScore`.
  [[nodiscard]] ScoresByMethod score(const ParametersByMethod& parameters, std::span<const Example> examples,
                                     std::span<const Pair> pairs) const;

 private:
  MethodList methods_;
  std::map<const Method*, std::size_t> offsets_;
  std::size_t width_ = 0;
};

}  // namespace topoprint

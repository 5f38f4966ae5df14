#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fingerprint/paper/features.hpp"
#include "fingerprint/resolution.hpp"
#include "iris/euler_matcher.hpp"
#include "matching/model.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

namespace topoprint {

/// A union of the bits in `feature`.
using FeatureSet = std::uint32_t;

namespace feature {
inline constexpr FeatureSet kDistance50 = 1U << 0;
inline constexpr FeatureSet kDistance150 = 1U << 1;
inline constexpr FeatureSet kBetti = 1U << 2;
inline constexpr FeatureSet kPersistenceImage = 1U << 3;
inline constexpr FeatureSet kTopoLr = 1U << 4;
inline constexpr FeatureSet kLpot = 1U << 5;
inline constexpr FeatureSet kVortex = 1U << 6;
inline constexpr FeatureSet kIris = 1U << 7;

inline constexpr FeatureSet kFromDiagrams = kBetti | kPersistenceImage | kTopoLr | kLpot;
inline constexpr FeatureSet kPaper = kDistance50 | kDistance150 | kFromDiagrams;
}  // namespace feature

/// What the chosen methods need of one image. It is extracted once, however many methods share it.
struct Features {
  std::uint64_t checksum = 0;  ///< Of the pixels.
  FeatureSet present = 0;
  std::string failure;  ///< Why some that were asked for are missing.
  std::vector<float> distance_50;
  std::vector<float> distance_150;
  std::vector<float> betti;
  std::vector<float> persistence_image;
  std::vector<float> topolr;
  LpotFeatures lpot;
  VortexPrint vortex;
  EulerCode iris;

  [[nodiscard]] bool has(FeatureSet needs) const { return (present & needs) == needs; }

  static auto fields(auto& self) {
    return std::tie(self.checksum, self.present, self.failure, self.distance_50, self.distance_150,
                    self.betti, self.persistence_image, self.topolr, self.lpot, self.vortex, self.iris);
  }
};

struct ExtractOptions {
  std::optional<double> dpi;       ///< Unset: 500, unless the ridge spacing rules that out.
  std::optional<Complex> complex;  ///< Unset: the model's.
  std::vector<Pixel> anchors;      ///< Empty: drawn from the ridge map.
  /// Turns the image by an angle drawn from this seed and its pixels, to measure what rotation costs.
  std::optional<std::uint64_t> rotation_seed;
};

/// Throws `invalid_argument` for a resolution that no scanner has.
void validate(const ExtractOptions& options);

/// Adds those of the paper's features that `needs` names.
void add_paper_features(const PaperStages& stages, FeatureSet needs, Features& features);

/// For `verify` and `identify`. Whatever the method, an image that is not a fingerprint (or not an iris
/// strip) is refused.
Features extract(const GrayImage& image, FeatureSet needs, const Model& model,
                 const ExtractOptions& options = {});

/// For benchmarks. Each method applies its own rules alone, and a refusal is recorded in `failure`.
Features extract_leniently(const GrayImage& image, FeatureSet needs, const Model& model,
                           const ExtractOptions& options = {});

}  // namespace topoprint

#include "fingerprint/vortex/extraction.hpp"
#include "image/filters.hpp"
#include "image/resample.hpp"

namespace topoprint::vortex {
namespace {

/// The second flow starts from cleaner ridges, so it can pool less and follow tighter curves.
constexpr float kFirstFlowReach = 2.8F;
constexpr float kSecondFlowReach = 2.0F;
/// The share of the first field in the image that the second flow is taken from.
constexpr float kFeedback = 1.5F;
/// Longer than a pore; a longer stride would smear vortices along their ridges.
constexpr float kSmoothingStride = 3.0F;
/// The frequency and the typical amplitude are pooled over more than the dent that one vortex makes in them.
constexpr float kFrequencySigma = 7.0F;
constexpr float kAmplitudeSigma = 5.0F;
/// Quality is local enough to show a crease.
constexpr float kExplainedSigma = 3.5F;
/// Added to the local energy and the typical amplitude, both near 1 on ridges, so that blank paper gives 0.
constexpr float kEnergyFloor = 0.1F;
constexpr float kAmplitudeFloor = 1e-4F;

Grid<float> coarse_blur(const Grid<float>& coarse, float sigma) {
  return gaussian_blur(coarse, sigma / kCoarseStep);
}

/// Sets `phase` and `amplitude`, and returns the real part of the field.
Grid<float> filter_field(const Grid<float>& ridges, RidgeField& field) {
  Wave wave = filter_wave(ridges, field.normal, field.frequency);
  field.phase = std::move(wave.phase);
  field.amplitude = std::move(wave.amplitude);
  return std::move(wave.real);
}

/// The slope of the phase along the normal, averaged where the wave is strong.
Grid<float> measure_frequency(const RidgeField& field) {
  constexpr float kPriorWeight = 0.02F;
  const Compass& points = compass();
  Grid<float> weights(field.frequency.width, field.frequency.height, kPriorWeight);
  Grid<float> slopes(weights.width, weights.height, kPriorWeight * kWorkingFrequency);
  for (int y = 0; y + 1 < field.phase.height; y += kCoarseStep) {
    for (int x = 0; x + 1 < field.phase.width; x += kCoarseStep) {
      const float normal = field.normal(x, y);
      const Point slope{wrapped(field.phase_along(normal, x + 1, y) - field.phase(x, y)),
                        wrapped(field.phase_along(normal, x, y + 1) - field.phase(x, y))};
      const float weight = square(field.amplitude(x, y) * field.order(x / kCoarseStep, y / kCoarseStep));
      weights(x / kCoarseStep, y / kCoarseStep) += weight;
      slopes(x / kCoarseStep, y / kCoarseStep) += weight * inner(slope, points[compass_steps(normal)]);
    }
  }
  return map_pixels(std::divides(), coarse_blur(slopes, kFrequencySigma),
                    coarse_blur(weights, kFrequencySigma));
}

}  // namespace

RidgeField estimate_ridge_field(const GrayImage& image) {
  auto [ridges, strength, clearest] = normalize_contrast(image);
  RidgeField field{.contrast = std::move(ridges), .strength = std::move(strength), .clearest = clearest};

  // A first field, at one frequency, is clean enough to give a finer flow and the local frequency.
  Flow flow = estimate_flow(field.contrast, kFirstFlowReach);
  field.normal = std::move(flow.normal);
  field.order = std::move(flow.order);
  field.frequency = Grid<float>(field.order.width, field.order.height, kWorkingFrequency);
  const auto cleaned = filter_field(field.contrast, field);
  field.frequency = measure_frequency(field);
  const auto guide =
      map_pixels([](float raw, float clean) { return raw + kFeedback * clean; }, field.contrast, cleaned);
  field.normal = estimate_flow(guide, kSecondFlowReach).normal;
  filter_field(smooth_along_flow(field.contrast, field.normal, kSmoothingStride), field);

  field.explained = map_pixels([](float wave, float all) { return wave / 2 / (all + kEnergyFloor); },
                               local_energy(field.amplitude, kExplainedSigma),
                               local_energy(field.contrast, kExplainedSigma));
  const auto typical =
      refine(gaussian_blur(field.amplitude, kAmplitudeSigma, kCoarseStep), image.width, image.height);
  field.amplitude = map_pixels([](float value, float mean) { return value / (mean + kAmplitudeFloor); },
                               field.amplitude, typical);
  return field;
}

}  // namespace topoprint::vortex

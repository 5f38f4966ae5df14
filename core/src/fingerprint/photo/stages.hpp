#pragma once

#include <optional>
#include <vector>

#include "fingerprint/photo/outline.hpp"
#include "fingerprint/vortex/pyramid.hpp"

/// The stages that turn a photo into a print, in order. See docs/photos.md.
namespace topoprint::photo {

// The arithmetic of the plane, and the pyramid.
using namespace vortex;

/// Added to a grey value before it divides another, since the darkest are mostly noise.
constexpr float kBlackLevel = 12;

/// In pixels. A smaller finger cannot show its ridges.
constexpr float kSmallestRadius = 56;

/// Few sensors for one finger give more pixels than this, and few cameras fewer.
constexpr std::size_t kSensorPixels = 250'000;

// edges.cpp

/// Where tone or texture changes, at one level of the pyramid. Skin and a background may differ in either.
struct Edges {
  Grid<Point> tone;  ///< Gradients. They are short where many lie close together, and none is longer than 1.
  Grid<Point> texture;
  Grid<float> calm;  ///< 0 among strong edges, and 1 where there are none, as inside a finger.

  /// 0 to 1: how clearly an edge runs through a cell, across this unit vector.
  [[nodiscard]] float across(std::size_t cell, Point normal) const {
    const auto along = [&](Point gradient) {
      return std::max(0.0F, std::abs(inner(gradient, normal)) - 0.8F * std::abs(cross(gradient, normal)));
    };
    const float by_tone = along(tone.values[cell]);
    return by_tone + (1 - by_tone) * along(texture.values[cell]);
  }
};
/// `depth` is at least 2.
Edges find_edges(Pyramid& pyramid, int depth);

// search.cpp

/// In cells of one level, which is searched for an octave of radii from this one.
constexpr float kSearchRadius = 13;

struct Silhouette {
  FingerOutline outline;
  float support = 0;  ///< 0 to 1: how much of it lies on edges, with none inside.
};
/// Rough outlines, in cells of the level. The finest level is also searched for smaller ones.
std::vector<Silhouette> search_outlines(const Edges& edges, bool finest);

// fit.cpp

/// Moves and reshapes an outline until it lies on the edges.
Silhouette fit_outline(const Edges& edges, const FingerOutline& rough);

// unroll.cpp

/// The pad of a finger laid flat, tip up, as the camera sees it.
struct Skin {
  GrayImage tone;
  Grid<float> inside;  ///< 1 on the finger. It falls to 0 short of the outline, and off the photo.
};
/// `step` is the photo's pixels for each of the skin's.
Skin unroll(Pyramid& pyramid, const FingerOutline& outline, float step);
/// The place in the photo of a pixel of the unrolled skin.
Point roll_up(const FingerOutline& outline, float step, Point pixel);
/// The sigmas, in pixels, of two blurs: what the first removes is grain, and what the second leaves is
/// shading.
struct Band {
  float grain;
  float shading;
};
/// The ripple of the tone within a band, as a share of its mean, so that light drops out.
Grid<float> relative_ripple(const Skin& skin, Band band);

// ridges.cpp

struct SkinSample {
  Point place;          ///< In the photo.
  float amplitude = 0;  ///< Of its strongest wave, in grey levels.
};

/// What the skin inside an outline shows.
struct RidgeSurvey {
  float clarity = 0;                ///< 0 to 1: the share of the pad with clear ridges of one period.
  float area = 0;                   ///< Of those, in square ridge periods.
  float turning = 0;                ///< 0 where they are all parallel, as in wood, up to 1.
  float period = 0;                 ///< In pixels of the photo.
  float amplitude = 0;              ///< Of the clearest ridges, in grey levels.
  float brightness = 0;             ///< The mean grey value.
  std::vector<SkinSample> samples;  ///< All over the pad, with ridges or without.
};
/// A thorough survey looks again for finer ridges if it finds few, which takes three times as long.
RidgeSurvey survey_ridges(Pyramid& pyramid, const FingerOutline& outline, bool thorough);

// scanned.cpp

/// What blocks of pixels across a picture show of it.
enum class Ground {
  scan,    ///< Plainly ink on a ground. This spares most scans the search for a fingertip.
  platen,  ///< It may hold a print: it is mostly paper, is as small as a sensor, or has a patch of ink.
  scene,
};
Ground ground_of(const GrayImage& image);

// solid.cpp

/// What an outline with ridges is the edge of.
enum class Body {
  print,
  finger,
  doubtful,  ///< A finger on the whole, but its ridges are as bold as faint ink and its rim hardly shows.
};
Body body_of(Pyramid& pyramid, const Silhouette& silhouette, const RidgeSurvey& ridges);

// flatten.cpp

/// Dark ridges of even contrast on white, fading out where they are blurred or missing.
GrayImage even_out(const Skin& skin, float period);

}  // namespace topoprint::photo

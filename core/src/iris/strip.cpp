#include "iris/strip.hpp"

#include <cmath>
#include <string>

#include "topoprint/base/error.hpp"

namespace topoprint {
namespace {

/// Width over height. Published strips run from 3.6 to 12; photos of eyes and fingers stay below 2.
constexpr int kLeastAspect = 3;
constexpr int kGreatestAspect = 40;
constexpr int kLeastWidth = 96;  ///< Pixels. A smaller strip cannot resolve crypts and furrows.
constexpr int kLeastHeight = 8;
constexpr float kLeastContrast = 2;    ///< Grey levels. Differences this small are rounding.
constexpr float kGreatestGray = 1e6F;  ///< Far beyond any overshoot, and safe to square.

/// Whether any row varies along its length. Identity lies in that direction.
bool has_texture(const GrayImage& image) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 1; x < image.width; ++x) {
      if (std::abs(image(x, y) - image(0, y)) > kLeastContrast) return true;
    }
  }
  return false;
}

}  // namespace

void refuse_strip(const GrayImage& image, const char* fault) {
  throw Error(ErrorCode::not_an_iris_strip,
              "this " + std::to_string(image.width) + "x" + std::to_string(image.height) + " image " + fault +
                  "; an iris strip is the ring of the iris cut out of a photo and unwrapped into a rectangle "
                  "at least 3 times as wide as high, such as 432x48, with the pupil's edge along the top");
}

bool is_on_gray_scale(const GrayImage& image) {
  int out_of_range = 0;
  for (const float value : image.values) out_of_range += !(std::abs(value) <= kGreatestGray);
  return out_of_range == 0;
}

void require_gray_scale(const GrayImage& image) {
  require(is_on_gray_scale(image), "the grey values of an iris must be numbers on a scale of 0 to 255");
}

bool is_shaped_like_strip(const GrayImage& image) { return image.width / kLeastAspect >= image.height; }

void require_iris_strip(const GrayImage& image) {
  if (!is_shaped_like_strip(image)) {
    refuse_strip(image, "is not shaped like a strip");
  }
  if (image.width < kLeastWidth || image.height < kLeastHeight)
    refuse_strip(image, "is too small (under 96x8)");
  if (image.width / kGreatestAspect > image.height) refuse_strip(image, "is too thin");
  require_gray_scale(image);
  if (!has_texture(image)) refuse_strip(image, "is blank");
}

}  // namespace topoprint

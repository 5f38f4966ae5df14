#pragma once

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// The size of the IIT Delhi strips. The Euler matcher brings every strip to it.
inline constexpr int kIrisStripWidth = 432;
inline constexpr int kIrisStripHeight = 48;

/// A strip is an iris unwrapped around the pupil: angle along x, and radius along y with the pupil at the
/// top. It is at least three times as wide as high.
bool is_shaped_like_strip(const GrayImage& image);

/// Throws `not_an_iris_strip` for an image that is blank, tiny, or of another shape.
void require_iris_strip(const GrayImage& image);

/// Throws `not_an_iris_strip`. The fault reads on from "this image".
[[noreturn]] void refuse_strip(const GrayImage& image, const char* fault);

/// Whether every value is a number, and not far outside 0 to 255.
bool is_on_gray_scale(const GrayImage& image);
/// Throws `invalid_argument` if not.
void require_gray_scale(const GrayImage& image);

}  // namespace topoprint

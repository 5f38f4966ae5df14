#pragma once

#include <algorithm>
#include <cstdint>
#include <numbers>

#include "base/random.hpp"

/// What the generators share. Draws from a `Random` stand one to a statement or in braces, because compilers
/// evaluate arguments and operands in different orders.
namespace topoprint::drawing {

inline constexpr float kTurn = 2 * std::numbers::pi_v<float>;

inline float draw(Random& random, double low, double high) {
  return static_cast<float>(random.uniform(low, high));
}

/// Rises from 0 to 1 as `value` goes from 0 to 1.
inline float smoothstep(float value) {
  const float t = std::clamp(value, 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

/// The same as `value` goes from −1 to 1.
inline float soft_step(float value) { return smoothstep(0.5F + value / 2); }

inline std::uint8_t to_byte(float gray) {
  return static_cast<std::uint8_t>(std::clamp(gray + 0.5F, 0.0F, 255.0F));
}

}  // namespace topoprint::drawing

#pragma once

#include <concepts>

/// Elementary functions that give the same bits on every processor and in WebAssembly, which those of the C
/// library do not. They use only the operations that IEEE 754 defines exactly, and are good to about 1e-14.
/// std::sqrt, floor, ceil, round and abs are exact too, and need no stand-in.
namespace topoprint::portable {

/// For angles up to about a million radians.
double sin(double angle);
double cos(double angle);
/// From −π to π, and 0 at the origin. For finite arguments.
double atan2(double y, double x);
/// 0 below −708, and infinite above 709.
double exp(double power);
/// Exact for whole numbers.
double exp2(double power);
/// −∞ at 0, and not a number below it.
double log(double value);
/// Exact for powers of two.
double log2(double value);
/// For a base above 0, or of 0 with a power above 0.
double pow(double base, double power);

// Floats give floats.
template <std::same_as<float> F>
F sin(F angle) {
  return static_cast<F>(sin(double{angle}));
}
template <std::same_as<float> F>
F cos(F angle) {
  return static_cast<F>(cos(double{angle}));
}
template <std::same_as<float> F>
F atan2(F y, F x) {
  return static_cast<F>(atan2(double{y}, double{x}));
}
template <std::same_as<float> F>
F exp(F power) {
  return static_cast<F>(exp(double{power}));
}
template <std::same_as<float> F>
F exp2(F power) {
  return static_cast<F>(exp2(double{power}));
}
template <std::same_as<float> F>
F log(F value) {
  return static_cast<F>(log(double{value}));
}
template <std::same_as<float> F>
F log2(F value) {
  return static_cast<F>(log2(double{value}));
}
template <std::same_as<float> F>
F pow(F base, F power) {
  return static_cast<F>(pow(double{base}, double{power}));
}

}  // namespace topoprint::portable

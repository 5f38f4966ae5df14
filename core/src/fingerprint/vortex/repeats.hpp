#pragma once

#include <cstdint>
#include <optional>

#include "topoprint/image/grid.hpp"

/// Finds where an image repeats itself, by comparing the signs of its ridges 64 at a time.
namespace topoprint::vortex {

/// The side of the square of pixels whose signs make one word.
constexpr int kWordSide = 8;
using Words = Grid<std::uint64_t>;

/// For each pixel, the signs of the square that ends there.
Words sign_words(const Grid<float>& ridges);

/// The shift to the best copy of the 3x3 words around a place, if there is a close one.
std::optional<Pixel> find_copy(const Words& words, Pixel probe);

}  // namespace topoprint::vortex

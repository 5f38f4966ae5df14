#pragma once

#include "topoprint/image/grid.hpp"

/// What prints are found on outside the lab. Sizes suit 500 dpi. A sheet is the share of light that each of
/// its pixels lets through, so whatever is laid on it shows both.
namespace topoprint::test {

using Sheet = Grid<float>;

/// Lines of made-up words, the same every time, with letters `size` pixels high and their tops at these rows.
Sheet text_sheet(int width, int height, float size, std::initializer_list<int> rows);
/// Two rulings a ridge apart, this far inside the edge.
Sheet box_sheet(int width, int height, int inset);
/// Two crossing families of wavy lines, as on security paper. `ink` is from 0 to 1.
Sheet wavy_sheet(int width, int height, float ink);
/// A print that was left on the platen at `corner`, with this share of its contrast.
Sheet leftover_sheet(int width, int height, const GrayImage& print, Pixel corner, float contrast);

/// The print at `corner`, on paper of its own shade.
GrayImage lay_on(const Sheet& sheet, const GrayImage& print, Pixel corner);

}  // namespace topoprint::test

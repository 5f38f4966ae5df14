#pragma once

#include "topoprint/image/array.hpp"
#include "values.hpp"

/// Arrays of any type, to and from JavaScript.
namespace topoprint::js {

/// What `toCoreArray` makes.
Array read_array(const Argument& source);

/// From a plain array, or a typed one of any numbers but BigInts.
std::vector<double> read_numbers(const Argument& source);

/// With a depth only if it has three axes.
val to_js(const ArrayView& array);

}  // namespace topoprint::js

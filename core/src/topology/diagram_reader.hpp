#pragma once

#include <string_view>

#include "topoprint/topology/persistence.hpp"

namespace topoprint {

struct DiagramFile {
  Persistence pairs;
  bool has_dimensions = true;  ///< If the file gives only births and deaths, they are all in `h0`.
};

/// The pairs, without their pixels, of a file in a text format of `write_diagram`, or in GUDHI's.
DiagramFile read_diagram(std::string_view text);

/// A float is written with the fewest digits that tell it from other floats. If every number could have been
/// written so, this gives those floats back.
void restore_floats(Persistence& pairs);

}  // namespace topoprint

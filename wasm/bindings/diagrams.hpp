#pragma once

#include "topoprint/topology/persistence.hpp"
#include "values.hpp"

/// Diagrams cross to JavaScript as one typed array for each field.
namespace topoprint::js {

template <class T, class Member>
val column(const Diagram& diagram, Member PersistencePair::* member) {
  std::vector<T> values(diagram.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<T>(diagram[i].*member);
  return typed_array(values);
}

template <class Value>
val columns(const Diagram& diagram) {
  return object({{"birth", column<Value>(diagram, &PersistencePair::birth)},
                 {"death", column<Value>(diagram, &PersistencePair::death)},
                 {"birthPixel", column<std::uint32_t>(diagram, &PersistencePair::birth_pixel)},
                 {"deathPixel", column<std::uint32_t>(diagram, &PersistencePair::death_pixel)}});
}

}  // namespace topoprint::js

#pragma once

#include "fingerprint/image_diagram.hpp"
#include "values.hpp"

namespace topoprint::python {

/// How a diagram is made.
struct Recipe {
  FiltrationOptions filtration;
  PersistenceOptions persistence;  ///< With no mask, which is the caller's to keep.
};

/// Python's `Diagram`: the pairs of every dimension, and the shape that their places are in.
struct ArrayDiagram {
  Persistence pairs;
  ArrayShape shape;
  Recipe recipe;
  bool masked = false;

  [[nodiscard]] bool superlevel() const { return recipe.persistence.superlevel; }
};

/// From a `Diagram`, a list of (n, 2) arrays by dimension, or one such array, which is taken for `dimension`.
class AnyDiagram {
 public:
  explicit AnyDiagram(nb::handle object, int dimension = 0);

  [[nodiscard]] const Persistence& pairs() const { return borrowed_ != nullptr ? borrowed_->pairs : own_; }
  [[nodiscard]] bool superlevel() const { return borrowed_ != nullptr && borrowed_->superlevel(); }
  /// Refuses the pairs of several dimensions.
  [[nodiscard]] const Diagram& single() const;

 private:
  nb::object keeper_;
  const ArrayDiagram* borrowed_ = nullptr;
  Persistence own_;
};

}  // namespace topoprint::python

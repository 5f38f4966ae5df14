#pragma once

#include <string>
#include <string_view>

#include "matching/model.hpp"

namespace topoprint {

inline constexpr int kModelFormatVersion = 1;

/// Throws `bad_model` for anything but a whole model of a known format version.
Model parse_model(std::string_view json);

std::string model_json(const Model& model);

/// The model that ships with the library: see docs/models.md.
const Model& builtin_model();

}  // namespace topoprint

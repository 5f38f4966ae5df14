#pragma once

#include <vector>

#include "matching/methods.hpp"

/// The rows of the table of methods that compare irises.
namespace topoprint {

extern const Extractor kIrisExtractor;

/// Throws `bad_model` if the model was not trained on irises.
const std::vector<float>& iris_population_mean(const ModelData& model);

std::vector<Method> iris_methods();

}  // namespace topoprint

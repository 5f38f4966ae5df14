#pragma once

#include <vector>

#include "iris/euler_code.hpp"
#include "matching/methods.hpp"

/// The rows of the table of methods that compare irises.
namespace topoprint {

extern const Extractor kIrisExtractor;

const EulerCode& euler_code_of(const Features& features);

/// Throws `bad_model` if the model was not trained on irises.
const std::vector<float>& iris_population_mean(const ModelData& model);

std::vector<Method> iris_methods();

}  // namespace topoprint

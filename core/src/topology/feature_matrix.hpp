#pragma once

#include <string>
#include <vector>

#include "text/output_file.hpp"

namespace topoprint {

/// One vector of features for each image.
struct FeatureMatrix {
  std::vector<std::string> files;
  std::vector<std::string> columns;
  std::vector<std::vector<float>> rows;
};

/// With a float's digits, if it is one.
std::string level_text(double level);

/// With a header, and each file's name in the first column.
void write_matrix_csv(const FeatureMatrix& matrix, const Sink& sink);

/// NumPy's format: float32, one row an image.
void write_matrix_npy(const FeatureMatrix& matrix, const Sink& sink);

/// What that format has no place for: the file of each row, as CSV.
void write_row_names(const FeatureMatrix& matrix, const Sink& sink);

}  // namespace topoprint

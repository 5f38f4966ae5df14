#include "topology/feature_matrix.hpp"

#include <bit>

#include "base/text.hpp"
#include "text/csv.hpp"

namespace topoprint {

std::string level_text(double level) {
  const auto single = static_cast<float>(level);
  return single == level ? shortest(single) : shortest(level);
}

void write_matrix_csv(const FeatureMatrix& matrix, const Sink& sink) {
  std::string line = "file";
  for (const std::string& column : matrix.columns) line.append(",").append(column);
  sink(line + "\n");
  for (std::size_t i = 0; i < matrix.rows.size(); ++i) {
    line = csv_text(matrix.files[i]);
    for (const float value : matrix.rows[i]) line.append(",").append(shortest(value));
    sink(line + "\n");
  }
}

void write_matrix_npy(const FeatureMatrix& matrix, const Sink& sink) {
  static_assert(std::endian::native == std::endian::little);
  using namespace std::string_view_literals;
  // The magic, version 1.0, and the length of a header that puts the data at byte 128.
  sink("\x93NUMPY\x01\x00\x76\x00"sv);
  std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (" +
                       std::to_string(matrix.rows.size()) + ", " + std::to_string(matrix.columns.size()) +
                       ")}";
  header.resize(0x75, ' ');
  sink(header + "\n");
  for (const auto& row : matrix.rows)
    sink({reinterpret_cast<const char*>(row.data()), row.size() * sizeof(float)});
}

void write_row_names(const FeatureMatrix& matrix, const Sink& sink) {
  sink("file\n");
  for (const std::string& file : matrix.files) sink(csv_text(file) + "\n");
}

}  // namespace topoprint

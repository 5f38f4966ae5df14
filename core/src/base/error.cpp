#include "topoprint/base/error.hpp"

namespace topoprint {

std::string_view name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument:
      return "invalid_argument";
    case ErrorCode::unsupported_format:
      return "unsupported_format";
    case ErrorCode::corrupt_file:
      return "corrupt_file";
    case ErrorCode::limit_exceeded:
      return "limit_exceeded";
    case ErrorCode::no_fingerprint:
      return "no_fingerprint";
    case ErrorCode::too_little_ridge_area:
      return "too_little_ridge_area";
    case ErrorCode::wrong_resolution:
      return "wrong_resolution";
    case ErrorCode::not_an_iris_strip:
      return "not_an_iris_strip";
    case ErrorCode::eye_closed:
      return "eye_closed";
    case ErrorCode::eye_blurred:
      return "eye_blurred";
    case ErrorCode::too_little_iris:
      return "too_little_iris";
    case ErrorCode::unusable_dataset:
      return "unusable_dataset";
    case ErrorCode::bad_model:
      return "bad_model";
    case ErrorCode::io:
      return "io";
    case ErrorCode::cancelled:
      return "cancelled";
  }
  return "unknown";
}

}  // namespace topoprint

#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace topoprint {

enum class ErrorCode {
  invalid_argument,
  unsupported_format,
  corrupt_file,
  limit_exceeded,
  no_fingerprint,
  too_little_ridge_area,
  wrong_resolution,
  not_an_iris_strip,  ///< Neither an eye nor a strip.
  eye_closed,
  eye_blurred,
  too_little_iris,
  unusable_dataset,
  bad_model,
  io,
  cancelled,
};

/// The enumerator's spelling, which is also the `code` of a JavaScript error.
std::string_view name_of(ErrorCode code);

/// The library's one exception. Its message is a single lower-case line that gives the cause and, where
/// there is one, the fix. The front that knows the file's name puts it in front.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

/// Throws `invalid_argument` unless the condition holds.
inline void require(bool condition, const char* message) {
  if (!condition) throw Error(ErrorCode::invalid_argument, message);
}

}  // namespace topoprint

#pragma once

#include <string>

#include "support/data.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint::test {

/// By its path under datasets/samples, with no extension.
inline GrayImage sample_image(const std::string& name) {
  return read_gray(source_path("datasets/samples") / (name + ".png"));
}

inline Template sample_template(const std::string& print, const std::string& method = "") {
  return Matcher({.method = method}).extract(sample_image("prints/" + print));
}

inline std::string message_of(const auto& action) { return error_of(action).value().what(); }

}  // namespace topoprint::test

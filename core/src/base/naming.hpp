#pragma once

#include <string>

#include "topoprint/base/error.hpp"

namespace topoprint {

/// Runs an action on a file, and puts the file's name before any Error that it throws.
auto naming(const std::string& file, const auto& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.code(), file + ": " + error.what());
  }
}

}  // namespace topoprint

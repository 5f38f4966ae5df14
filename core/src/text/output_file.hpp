#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace topoprint {

/// Takes a file's content piece by piece, so that a large one is never held whole.
using Sink = std::function<void(std::string_view)>;

/// A file for a front to write.
struct OutputFile {
  std::string name;
  std::function<void(const Sink&)> write;
};

inline OutputFile output_file(std::string name, std::string content) {
  return {std::move(name), [content = std::move(content)](const Sink& sink) { sink(content); }};
}

}  // namespace topoprint

#include "terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "text/text_file.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint::cli {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void check_printed(bool printed) {
  // A closed pipe gets this far if the parent has us ignore SIGPIPE. The exit status must still be the
  // answer.
  if (printed || errno == EPIPE) return;
  throw Error(ErrorCode::io, std::string("standard output: ") + std::strerror(errno));
}

void show_progress(std::string_view stage, std::size_t done, std::size_t total) {
  if (done == total) {
    std::fputs(kClearLine, stderr);
  } else if (done == 1 || 100 * done / total != 100 * (done - 1) / total) {
    std::fprintf(stderr, "%s%s: %zu%%", kClearLine, std::string(stage).c_str(), 100 * done / total);
  }
}

}  // namespace

void print(std::string_view text) {
  check_printed(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void finish_printing() { check_printed(std::fflush(stdout) == 0); }

void warn(std::string_view message) {
  const std::string line = printable(std::string(message));
  std::fprintf(stderr, "%stopoprint: %s\n", errors_go_to_a_terminal() ? kClearLine : "", line.c_str());
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

Execution execution_with_progress(int threads) {
  Execution execution{.threads = static_cast<unsigned>(threads)};
  if (errors_go_to_a_terminal()) execution.progress = show_progress;
  return execution;
}

}  // namespace topoprint::cli

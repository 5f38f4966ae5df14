#include "output.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <deque>
#include <map>
#include <utility>

#include "input.hpp"
#include "matching/strays.hpp"
#include "terminal.hpp"
#include "topoprint/base/error.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, const std::string& cause) {
  throw Error(ErrorCode::io, path.string() + ": cannot write: " + cause);
}

constexpr std::array<Named<decltype(&write_matrix_csv)>, 2> kMatrixFormats{
    {{"csv", write_matrix_csv}, {"npy", write_matrix_npy}}};

std::vector<std::uint8_t> encode_gray_tiff(const Grid<std::uint8_t>& grid) { return encode_tiff(grid); }

constexpr std::array<Named<decltype(&encode_gray_tiff)>, 3> kImageFormats{
    {{"png", encode_png}, {"tif", encode_gray_tiff}, {"tiff", encode_gray_tiff}}};

volatile std::sig_atomic_t pending_signal = 0;

/// Puts off Ctrl-C and its kin while it lives, so that drafts can be removed and no set is half replaced.
class DeferredSignals {
 public:
  DeferredSignals() {
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, as a full disk does.
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      previous_[i] = std::signal(kSignals[i], [](int signal) { pending_signal = signal; });
      if (previous_[i] == SIG_IGN) std::signal(kSignals[i], SIG_IGN);
    }
  }
  DeferredSignals(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], previous_[i]);
    if (pending_signal != 0) std::raise(pending_signal);
  }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), kSignals.size()> previous_{};
};

/// A hidden file beside its destination, removed unless it is committed.
class Draft {
 public:
  Draft(const fs::path& path, std::size_t number) : path_(path) {
    check_output_file(path);
    // A device or a pipe is written in place, and a link is followed.
    if (fs::is_other(path)) return;
    destination_ = fs::weakly_canonical(fs::absolute(path));
    std::error_code error;
    fs::create_directories(destination_.parent_path(), error);
    if (error) refuse(path, error.message());
    draft_ = destination_.parent_path() /
             (".topoprint-" + std::to_string(getpid()) + "-" + std::to_string(number));
  }
  Draft(const Draft&) = delete;
  ~Draft() {
    if (file_ != nullptr) std::fclose(file_);
    if (!draft_.empty()) std::remove(draft_.c_str());
  }

  void fill(const std::function<void(const Sink&)>& write) {
    file_ = draft_.empty() ? std::fopen(path_.c_str(), "wb") : std::fopen(draft_.c_str(), "wbx");
    check(file_ != nullptr);
    write([&](std::string_view text) {
      if (pending_signal != 0) throw Error(ErrorCode::cancelled, "interrupted");
      check(std::fwrite(text.data(), 1, text.size(), file_) == text.size());
    });
    check(std::fclose(std::exchange(file_, nullptr)) == 0);
    if (draft_.empty()) return;
    if (const auto objection = objection_to(path_, draft_)) refuse(path_, *objection);
    if (fs::exists(destination_)) fs::permissions(draft_, fs::status(destination_).permissions());
  }

  void commit() {
    if (!draft_.empty()) check(std::rename(draft_.c_str(), destination_.c_str()) == 0);
    draft_.clear();
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) refuse(path_, std::strerror(errno));
  }

  fs::path path_;
  fs::path destination_;
  fs::path draft_;
  std::FILE* file_ = nullptr;
};

}  // namespace

void check_output_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::path existing = fs::absolute(folder.empty() ? "." : folder);
  while (!fs::exists(existing, ignored)) existing = existing.parent_path();
  if (!fs::is_directory(existing)) refuse(folder, existing.string() + " is not a folder");
  if (access(existing.c_str(), W_OK) != 0) refuse(folder, std::strerror(errno));
}

void check_output_file(const fs::path& path) {
  std::error_code missing;
  const auto status = fs::status(path, missing);
  if (fs::is_directory(status) || !path.has_filename()) refuse(path, "it is a folder");
  if (const auto objection = objection_to(path)) refuse(path, *objection);
  if (!missing && access(path.c_str(), W_OK) != 0) refuse(path, std::strerror(errno));
  if (!fs::is_other(status)) check_output_folder(path.parent_path());
}

void check_extension(const fs::path& path, const std::string& formats) {
  if (names_a_format(path) && extension_of(path) != formats)
    refuse(path, "this command writes " + formats + ", not " + extension_of(path));
}

void check_holds_no_other_images(const fs::path& folder, const std::vector<OutputFile>& files) {
  std::map<std::string, const OutputFile*> by_name;
  for (const OutputFile& file : files) by_name[file.name] = &file;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, missing)) {
    const std::string name = entry.path().filename().string();
    if (is_stray(name, {}) || entry.is_directory(missing)) continue;
    std::vector<std::uint8_t> ours;
    if (by_name.contains(name))
      by_name[name]->write([&](std::string_view text) { ours.insert(ours.end(), text.begin(), text.end()); });
    if (ours.empty() ||
        ours != naming(entry.path(), [&] { return store::read_start(entry.path(), ours.size() + 1); }))
      refuse(folder, "it already holds other images, such as " + name + "; choose a new or empty folder");
  }
}

void write_files(const fs::path& folder, const std::vector<OutputFile>& files,
                 const std::vector<std::string>& superseded) {
  const DeferredSignals deferred;
  std::deque<Draft> drafts;
  for (const OutputFile& file : files)
    drafts.emplace_back(folder / file.name, drafts.size()).fill(file.write);
  for (Draft& draft : drafts) draft.commit();
  std::error_code error;
  for (const std::string& name : superseded) {
    if (std::ranges::count(files, name, &OutputFile::name) > 0 || is_input(folder / name)) continue;
    if (fs::is_regular_file(folder / name, error) && !fs::remove(folder / name, error))
      refuse(folder / name, error.message());
  }
}

void write_output(const fs::path& path, const std::function<void(const Sink&)>& write) {
  if (path.empty()) {
    write(print);
  } else {
    write_files("", {{path.string(), write}});
  }
}

void publish(const Report& report, const std::string& folder, bool as_json) {
  if (!folder.empty()) {
    const bool holds_a_run = fs::exists(fs::path(folder) / kSummaryFile);
    write_files(folder, report_files(report), holds_a_run ? report.superseded : std::vector<std::string>());
  }
  for (const std::string& warning : report.warnings) warn(warning);
  print(as_json ? report.summary_json : report_text(report));
}

void MatrixOutput::add_to(Command& command) {
  command.choice("--format", writer, kMatrixFormats,
                 "By default, as the output's extension says, or else csv");
  command.text("-o,--out", path, "A file (default: standard output)");
}

void MatrixOutput::write(const FeatureMatrix& matrix) const {
  const auto write_matrix = writer ? *writer : format_by_extension(path, kMatrixFormats);
  const auto content = [&](const Sink& sink) { write_matrix(matrix, sink); };
  if (write_matrix != write_matrix_npy || extension_of(path) != "npy") return write_output(path, content);
  const std::string rows = fs::path(path).replace_extension("rows.csv").string();
  write_files("", {{path, content}, {rows, [&](const Sink& sink) { write_row_names(matrix, sink); }}});
}

OutputFile image_file(std::string name, const Grid<std::uint8_t>& grid) {
  const auto bytes = format_by_extension(name, kImageFormats)(grid);
  return output_file(std::move(name), {bytes.begin(), bytes.end()});
}

OutputFile mask_file(std::string name, const Mask& mask) {
  return image_file(std::move(name),
                    map_pixels([](std::uint8_t inside) -> std::uint8_t { return 255 * inside; }, mask));
}

}  // namespace topoprint::cli

#include "overwrite.hpp"

#include <sys/stat.h>

#include <fstream>
#include <mutex>
#include <set>

#include "base/text.hpp"
#include "matching/strays.hpp"
#include "topoprint/base/names.hpp"
#include "topoprint/image/decode.hpp"
#include "topoprint/matching/template.hpp"

namespace topoprint::cli {
namespace {

namespace fs = std::filesystem;

using FileId = std::pair<dev_t, ino_t>;

std::mutex inputs_mutex;
std::set<FileId> inputs;

/// Of a regular file. A terminal or a device may be both read and written.
std::optional<FileId> id_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

bool is_text(std::string_view head) { return head.find('\0') == std::string_view::npos; }
bool is_json(std::string_view head) { return head.starts_with('{') || head.starts_with('['); }
bool is_markup(std::string_view head) { return head.starts_with('<'); }
bool is_table(std::string_view head) { return is_text(head) && !is_json(head) && !is_markup(head); }
bool is_npy(std::string_view head) { return head.starts_with("\x93NUMPY"); }
bool is_gallery(std::string_view head) { return head.starts_with("SQLite format"); }
bool is_tiff(std::string_view head) { return head.starts_with("II") || head.starts_with("MM"); }

bool first_line_has(std::string_view head, char letter) {
  return head.substr(0, head.find('\n')).find(letter) != std::string_view::npos;
}

bool is_csv(std::string_view head) {
  return is_table(head) && (first_line_has(head, ',') || !first_line_has(head, ' '));
}

bool is_spaced_table(std::string_view head) { return is_table(head) && !first_line_has(head, ','); }

/// How to know each format that some command writes, by its extension.
constexpr auto kWrittenFormats = std::to_array<Named<bool (*)(std::string_view)>>({
    {"png", [](std::string_view head) { return head.starts_with("\x89PNG"); }},
    {"tif", is_tiff},
    {"tiff", is_tiff},
    {"npy", is_npy},
    {"tpt", [](std::string_view head) { return Template::has_signature(bytes_of(head)); }},
    {"iso", [](std::string_view head) { return head.starts_with("FMR"); }},
    {"db", is_gallery},
    {"svg", is_markup},
    {"html", is_markup},
    {"json", is_json},
    {"csv", is_csv},
    {"pers", is_spaced_table},
    {"xyt", is_spaced_table},
});

/// Besides those of images.
constexpr auto kOtherFormats =
    std::to_array<std::string_view>({"pdf", "eps", "tsv", "xls", "xlsx", "ods", "parquet", "feather", "npz",
                                     "mat", "h5", "hdf5", "pkl", "rds", "gz", "zip", "xml", "yaml", "yml"});

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()).erase(0, 1); }

auto written_format(const fs::path& path) {
  return std::ranges::find(kWrittenFormats, extension_of(path), &decltype(kWrittenFormats)::value_type::name);
}

/// What a file is, if only another of its kind may replace it; else empty.
std::string_view protected_kind(std::string_view head) {
  // Our own arrays are of floats, and a second run may replace the first one's.
  if (is_npy(head)) return head.find("'<f") == std::string_view::npos ? "an image" : "an array";
  if (has_image_signature(bytes_of(head))) return "an image";
  if (Template::has_signature(bytes_of(head))) return "a template";
  return is_gallery(head) ? "a gallery" : "";
}

std::string head_of(const fs::path& path) {
  std::string head(kContentHeadBytes, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(file.read(head.data(), std::ssize(head)).gcount());
  return head;
}

}  // namespace

void note_input(const fs::path& path) {
  const auto id = id_of(path);
  const std::scoped_lock lock(inputs_mutex);
  if (id) inputs.insert(*id);
}

bool is_input(const fs::path& path) {
  const auto id = id_of(path);
  const std::scoped_lock lock(inputs_mutex);
  return id && inputs.contains(*id);
}

bool names_a_format(const fs::path& path) {
  return written_format(path) != kWrittenFormats.end() || has_image_extension(path.string()) ||
         std::ranges::count(kOtherFormats, extension_of(path)) > 0;
}

std::optional<std::string> objection_to(const fs::path& path) {
  if (is_input(path)) return "it is an input of this command; choose another name";
  if (names_a_format(path) && written_format(path) == kWrittenFormats.end())
    return "this command writes no ." + extension_of(path) + " files; see its --help for the formats";
  return std::nullopt;
}

std::optional<std::string> objection_to(const fs::path& path, std::string_view head) {
  if (auto objection = objection_to(path)) return objection;
  const auto kind = id_of(path) ? protected_kind(head_of(path)) : "";
  if (!kind.empty() && kind != protected_kind(head))
    return "it is " + std::string(kind) + ", and the output is not; choose another name, or remove it first";
  const auto format = written_format(path);
  if (format == kWrittenFormats.end() || format->value(head)) return std::nullopt;
  return "the output is not in the format that ." + extension_of(path) +
         " stands for; choose another extension";
}

}  // namespace topoprint::cli

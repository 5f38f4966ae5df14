#include "overwrite.hpp"

#include <sys/stat.h>

#include <mutex>
#include <set>

#include "base/naming.hpp"
#include "base/text.hpp"
#include "iris/strip.hpp"
#include "matching/strays.hpp"
#include "store/files.hpp"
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

bool first_line_has(std::string_view head, std::string_view text) {
  return head.substr(0, head.find('\n')).find(text) != std::string_view::npos;
}

bool is_csv(std::string_view head) {
  return is_table(head) && (first_line_has(head, ",") || !first_line_has(head, " "));
}

bool is_spaced_table(std::string_view head) { return is_table(head) && !first_line_has(head, ","); }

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

auto written_format(const fs::path& path) {
  return std::ranges::find(kWrittenFormats, extension_of(path), &decltype(kWrittenFormats)::value_type::name);
}

std::string head_of(const fs::path& path) {
  constexpr std::size_t kHeadBytes = 1024;
  const auto bytes = naming(path, [&] { return store::read_start(path, kHeadBytes); });
  return {bytes.begin(), bytes.end()};
}

/// The tool's own pictures are told from users', so that a second run may replace those of the first.
std::string_view kind_of_image(const fs::path& path) try {
  const GrayImage image = to_gray(decode_image(store::read_file(path)));
  if (std::ranges::all_of(image.values, [](float gray) { return gray == 0 || gray == 255; }))
    return "a ridge map or a mask";
  return image.width == kIrisStripWidth && image.height == kIrisStripHeight ? "an iris strip" : "a picture";
} catch (const Error&) {
  return "a picture";
}

/// What a file is, if only another of its kind may replace it; else empty.
std::string_view protected_kind(const fs::path& path) {
  const std::string head = head_of(path);
  // NumPy leaves a comma before the brace that ends its header, and we do not.
  if (is_npy(head)) return first_line_has(head, ")}") ? "a matrix of features" : "an array";
  if (has_image_signature(bytes_of(head))) return kind_of_image(path);
  if (Template::has_signature(bytes_of(head))) return "a template";
  return is_gallery(head) ? "a gallery" : "";
}

}  // namespace

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()).erase(0, 1); }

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

std::optional<std::string> objection_to(const fs::path& path, const fs::path& draft) {
  if (auto objection = objection_to(path)) return objection;
  const auto kind = id_of(path) ? protected_kind(path) : "";
  if (!kind.empty() && kind != protected_kind(draft))
    return "it is " + std::string(kind) + ", and the output is not; choose another name, or remove it first";
  const auto format = written_format(path);
  if (format == kWrittenFormats.end() || format->value(head_of(draft))) return std::nullopt;
  return "the output is not in the format that ." + extension_of(path) +
         " stands for; choose another extension";
}

}  // namespace topoprint::cli

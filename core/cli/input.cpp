#include "input.hpp"

#include "topoprint/image/decode.hpp"

namespace topoprint::cli {

namespace fs = std::filesystem;

std::vector<std::uint8_t> read_bytes(const fs::path& path) {
  note_input(path);
  return store::read_file(path);
}

std::string read_text(const fs::path& path, std::size_t limit) {
  note_input(path);
  return store::read_text(path, limit);
}

Image read_image(const fs::path& path) { return decode_image(read_bytes(path)); }

Input read_input(const fs::path& path) { return decode_input(read_bytes(path)); }

Template read_template(const fs::path& path, const Matcher& matcher) {
  return naming(path, [&] { return template_of(read_input(path), matcher); });
}

Model read_model(const std::string& path) {
  return path.empty() ? Model() : naming(path, [&] { return Model::from_json(read_text(path)); });
}

}  // namespace topoprint::cli

#include "input.hpp"

#include "terminal.hpp"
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

std::vector<std::size_t> work_on_each(const std::vector<std::string>& files, const Execution& execution,
                                      std::string_view stage,
                                      const std::function<void(std::size_t file)>& work) {
  std::vector<std::optional<Error>> failures(files.size());
  parallel_for(files.size(), execution, stage,
               [&](std::size_t i) { failures[i] = failure_of([&] { naming(files[i], [&] { work(i); }); }); });
  if (std::ranges::all_of(failures, [](const auto& failure) { return failure.has_value(); }))
    throw Error(failures.at(0).value());
  std::vector<std::size_t> taken;
  for (std::size_t i = 0; i < files.size(); ++i)
    failures[i] ? warn(std::string("skipped ") + failures[i]->what()) : taken.push_back(i);
  return taken;
}

Template read_template(const fs::path& path, const Matcher& matcher) {
  return naming(path, [&] { return template_of(read_input(path), matcher); });
}

Model read_model(const std::string& path) {
  return path.empty() ? Model() : naming(path, [&] { return Model::from_json(read_text(path)); });
}

}  // namespace topoprint::cli

#include "command.hpp"
#include "input.hpp"
#include "store/gallery_file.hpp"
#include "terminal.hpp"
#include "text/json.hpp"
#include "text/table.hpp"

namespace topoprint::cli {
namespace {

struct Arguments {
  std::string gallery;
  std::vector<std::string> subjects;
  bool json = false;
};

int list(const Arguments& arguments) {
  const auto records =
      naming(arguments.gallery, [&] { return GalleryFile(arguments.gallery, Matcher()).subjects(); });
  Json json{{"entries", 0}, {"subjects", Json::array()}};
  Table table{.header = {"Subject", "Impressions"}};
  std::size_t entries = 0;
  for (const auto& [subject, files] : records) {
    entries += files.size();
    if (arguments.json)
      json["subjects"].push_back({{"subject", subject}, {"impressions", files.size()}, {"files", files}});
    table.rows.push_back({subject, std::to_string(files.size())});
  }
  json["entries"] = entries;
  table.title = counted(entries, "impression") + " of " + counted(records.size(), "subject");
  print(arguments.json ? to_line(json) : table_text(table));
  return kSuccess;
}

int remove_subjects(const Arguments& arguments) {
  const std::size_t removed = naming(arguments.gallery, [&] {
    return GalleryFile(arguments.gallery, Matcher()).remove(arguments.subjects);
  });
  print("Removed " + counted(removed, "impression") + ".\n");
  return kSuccess;
}

}  // namespace

void add_gallery(Command& tool) {
  Command gallery = tool.subcommand("gallery", "List or remove the subjects of a gallery file",
                                    "topoprint gallery list gallery.db");
  const auto arguments = std::make_shared<Arguments>();
  Command lister = gallery.subcommand("list", "Each subject, and how many impressions they have",
                                      "topoprint gallery list gallery.db");
  lister.text("GALLERY", arguments->gallery, "A file from enrol");
  lister.flag("--json", arguments->json, "Print JSON, with the files that were enrolled");
  lister.action(arguments, list);

  Command remover = gallery.subcommand("remove", "Remove subjects, and leave none of their bytes in the file",
                                       "topoprint gallery remove gallery.db 101 102");
  remover.text("GALLERY", arguments->gallery, "A file from enrol");
  remover.list("SUBJECT", arguments->subjects, "Their names, as gallery list shows them");
  remover.action(arguments, remove_subjects);
}

}  // namespace topoprint::cli

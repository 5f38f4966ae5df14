#include <csignal>
#include <map>
#include <set>

#include "base/limits.hpp"
#include "dataset.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "store/enrolment.hpp"
#include "terminal.hpp"
#include "text/json.hpp"

namespace topoprint::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments : MatchArguments {
  std::string gallery;
  std::vector<std::string> images;
  std::string subject;
  IdentityArguments names;
  bool unique = false;
  std::optional<double> fmr;
  int threads = 0;
};

/// Each folder is read by itself, so "ann/1.png" and "bob/1.png" would both be subject 1. A finger and an eye
/// may share a name.
void refuse_namesakes(const std::vector<LabelledFile>& files) {
  std::map<std::pair<std::string, fs::path>, fs::path> earlier;
  std::set<std::pair<fs::path, fs::path>> cleared;
  for (const LabelledFile& file : files) {
    const fs::path path = fs::absolute(file.name).lexically_normal();
    const fs::path& other = earlier.try_emplace({file.identity, path.stem()}, path).first->second;
    const std::pair folders(other.parent_path(), path.parent_path());
    if (folders.first == folders.second || cleared.contains(folders)) continue;
    bool alike = false;
    if (failure_of([&] { alike = &modality_of(read_input(other)) == &modality_of(read_input(path)); }))
      continue;
    cleared.insert(folders);
    if (!alike) continue;
    throw Error(ErrorCode::unusable_dataset,
                fs::proximate(other).string() + " and " + file.name + " would both be subject '" +
                    file.identity +
                    "'; give the folder that holds them all, or one subject at a time with --subject; if "
                    "they are one, say so with --pattern");
  }
}

/// A folder's images are labelled together, and so are the files that are given one by one. Those may lie
/// anywhere, so their folders make no reading ambiguous.
std::vector<LabelledFile> label_images(const Arguments& arguments) {
  IdentityOptions options = arguments.names.identity_options();
  options.needs_pairs = false;
  const bool has_rule = !options.pattern.empty() || !options.labels.empty();
  const bool has_subject = !arguments.subject.empty();
  require(!has_rule || !has_subject, "--subject takes no --pattern and no --labels");
  std::vector<LabelledFile> labelled;
  const auto add = [&](const fs::path& folder, const std::vector<std::string>& names) {
    const bool guesses = names.empty() || has_subject || (folder.empty() && !has_rule);
    const Reading reading = guesses ? Reading{.files = label_files(names)} : read_identities(names, options);
    for (const std::string& warning : describe(reading).warnings) warn(warning);
    for (const LabelledFile& file : reading.files)
      labelled.push_back({(folder / file.name).string(), has_subject ? arguments.subject : file.identity});
  };
  std::vector<std::string> files;
  for (const std::string& path : arguments.images) {
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
      add(path, list_images(path, limits::kGalleryEntries));
    } else {
      files.push_back(path);
    }
  }
  add("", files);
  if (!has_rule && !has_subject) refuse_namesakes(labelled);
  return labelled;
}

int run(const Arguments& arguments) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, as a full disk does.
  require(arguments.unique || !arguments.fmr, "--fmr needs --unique");
  const Matcher matcher = arguments.matcher();
  if (std::error_code missing; !fs::exists(arguments.gallery, missing))
    check_extension(arguments.gallery, "db");
  const Reading reading{.files = label_images(arguments)};
  std::vector<Applicant> applicants(reading.files.size());
  std::ranges::transform(reading.files, applicants.begin(),
                         [](const LabelledFile& file) { return Applicant{file.identity, file.name}; });
  Json failures = Json::array();
  EnrolmentOptions options{.refused = [&](const Applicant& applicant, const Error& cause) {
    warn("refused " + applicant.file + ": " + cause.what());
    failures.push_back({{"file", applicant.file}, {"cause", cause.what()}});
  }};
  if (arguments.unique) options.unique = {.fmr = arguments.fmr};
  const auto [added, already_there, refused] = naming(arguments.gallery, [&] {
    GalleryFile gallery(arguments.gallery, matcher, GalleryFile::IfMissing::create);
    return enrol(
        gallery, applicants, [&](std::size_t i) { return read_input(applicants[i].file); }, options,
        execution_with_progress(arguments.threads));
  });
  print(arguments.json ? to_line({{"added", added}, {"already_there", already_there}, {"failures", failures}})
                       : reading_counts(reading) + ".\n" + std::to_string(added) + " added, " +
                             std::to_string(already_there) + " already there, " + std::to_string(refused) +
                             " refused.\n");
  return added + already_there > 0 ? kSuccess : kFailure;
}

}  // namespace

void add_enrol(Command& tool) {
  for (const std::string name : {"enrol", "enroll"}) {
    const auto arguments = std::make_shared<Arguments>();
    Command command =
        tool.subcommand(name,
                        name == "enrol" ? "Add fingers or eyes to a gallery file, for identify to search"
                                        : "The same as enrol",
                        "topoprint " + name + " gallery.db prints");
    command.text("GALLERY", arguments->gallery, "A gallery file, which is made if it is missing");
    command.list("IMAGE", arguments->images, "Images or templates, or folders of them");
    command.text("--subject", arguments->subject,
                 "Whose they all are (default: the identities in the names)");
    arguments->names.add_to(command);
    command.flag("--unique", arguments->unique,
                 "Search first, and refuse an image that matches another subject");
    command.number("--fmr", arguments->fmr,
                   "The false match rate to accept in that search (default: at most 0.01)");
    arguments->add_to(command);
    add_threads_option(command, arguments->threads);
    command.action(arguments, run);
  }
}

}  // namespace topoprint::cli

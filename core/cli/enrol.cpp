#include <csignal>

#include "base/limits.hpp"
#include "dataset.hpp"
#include "input.hpp"
#include "shared_options.hpp"
#include "store/enrolment.hpp"
#include "terminal.hpp"
#include "text/json.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : MatchArguments {
  std::string gallery;
  std::vector<std::string> images;
  std::string subject;
  IdentityArguments names;
  bool unique = false;
  std::optional<double> fmr;
  int threads = 0;
};

/// A folder's images are labelled together, and so are the files that are given one by one. Those may lie
/// anywhere, so their folders make no reading ambiguous.
std::vector<Applicant> applicants_of(const Arguments& arguments) {
  IdentityOptions options = arguments.names.identity_options();
  options.needs_pairs = false;
  const bool has_rule = !options.pattern.empty() || !options.labels.empty();
  require(!has_rule || arguments.subject.empty(), "--subject takes no --pattern and no --labels");
  std::vector<Applicant> applicants;
  const auto add = [&](const std::filesystem::path& folder, const std::vector<std::string>& names) {
    const bool guesses = names.empty() || !arguments.subject.empty() || (folder.empty() && !has_rule);
    const Reading reading = guesses ? Reading{.files = label_files(names)} : read_identities(names, options);
    for (const std::string& warning : describe(reading).warnings) warn(warning);
    for (const LabelledFile& file : reading.files)
      applicants.push_back(
          {arguments.subject.empty() ? file.identity : arguments.subject, (folder / file.name).string()});
  };
  std::vector<std::string> files;
  for (const std::string& path : arguments.images) {
    std::error_code missing;
    if (std::filesystem::is_directory(path, missing)) {
      add(path, list_images(path, limits::kGalleryEntries));
    } else {
      files.push_back(path);
    }
  }
  add("", files);
  return applicants;
}

int run(const Arguments& arguments) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, as a full disk does.
  require(arguments.unique || !arguments.fmr, "--fmr needs --unique");
  const Matcher matcher = arguments.matcher();
  const auto applicants = applicants_of(arguments);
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
                       : std::to_string(added) + " added, " + std::to_string(already_there) +
                             " already there, " + std::to_string(refused) + " refused.\n");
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

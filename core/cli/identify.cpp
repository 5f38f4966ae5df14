#include <map>
#include <mutex>
#include <set>

#include "base/limits.hpp"
#include "base/random.hpp"
#include "input.hpp"
#include "matching/judge.hpp"
#include "matching/verdict_text.hpp"
#include "shared_options.hpp"
#include "store/gallery_file.hpp"
#include "study/identities.hpp"
#include "terminal.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : MatchArguments {
  std::string probe;
  std::string gallery;
  std::optional<double> fmr;
  bool exhaustive = false;
  int top = static_cast<int>(SearchOptions().top);
  int threads = 0;
};

struct Findings {
  std::vector<Candidate> candidates;
  std::vector<std::string> files;  ///< One a candidate.
  Json failures = Json::array();
};

/// Each file is a candidate of its own, since a folder's names need not tell whose they are.
Findings search_folder(const std::filesystem::path& folder, const Template& probe, const Matcher& matcher,
                       const SearchOptions& options, const Execution& execution) {
  const auto files = label_files(list_images(folder, limits::kGalleryEntries));
  Gallery gallery(matcher);
  std::vector<std::uint64_t> contents(files.size());
  std::map<std::uint64_t, std::set<std::size_t>> files_by_content;
  std::mutex mutex;
  const auto errors = load_each(
      files.size(), [&](std::size_t file) { return read_input(folder / files[file].name); }, execution,
      [&](std::size_t file, const Input& input) {
        const Template found = template_of(input, matcher);
        contents[file] = hash_values(found.to_bytes());
        const std::scoped_lock lock(mutex);
        gallery.add(std::to_string(file), found);
        files_by_content[contents[file]].insert(file);
      });
  Findings findings;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (errors[file])
      findings.failures.push_back({{"file", files[file].name}, {"cause", errors[file]->what()}});
  }
  if (gallery.size() == 0) {
    throw Error(ErrorCode::unusable_dataset, folder.string() + ": no image is usable, the first being " +
                                                 files[0].name + ": " + errors[0]->what());
  }
  findings.candidates = gallery.search(probe, options, execution);
  for (Candidate& candidate : findings.candidates) {
    // Copies of one image tie, and the threads added them in any order. They are listed by name.
    auto& copies = files_by_content[contents[std::stoul(candidate.subject)]];
    const LabelledFile& file = files[copies.extract(copies.begin()).value()];
    findings.files.push_back(file.name);
    candidate.subject = file.identity;
  }
  return findings;
}

Findings search_file(const std::filesystem::path& path, const Template& probe, const Matcher& matcher,
                     const SearchOptions& options, const Execution& execution) {
  return naming(path, [&] {
    auto [candidates, files] = GalleryFile(path, matcher).search(probe, options, execution);
    if (!candidates.empty()) return Findings{std::move(candidates), std::move(files)};
    throw Error(ErrorCode::unusable_dataset,
                "the gallery holds nothing to compare " + std::string(modality_of(probe).noun) + " with");
  });
}

int run(const Arguments& arguments) {
  MatcherOptions chosen = arguments.matcher().options();
  const Template probe = read_template(arguments.probe, Matcher(chosen));
  chosen.method = method_for(probe, Matcher(chosen)).name;
  const SearchOptions options{.top = static_cast<std::size_t>(arguments.top),
                              .fmr = arguments.fmr,
                              .exhaustive = arguments.exhaustive};
  std::error_code missing;
  const auto search = std::filesystem::is_directory(arguments.gallery, missing) ? search_folder : search_file;
  const auto [candidates, files, failures] =
      search(arguments.gallery, probe, Matcher(chosen), options, execution_with_progress(arguments.threads));
  for (const Json& failure : failures)
    warn("skipped " + failure["file"].get<std::string>() + ": " + failure["cause"].get<std::string>());
  Json json = candidates_json(candidates, files);
  json["failures"] = failures;
  print(arguments.json ? to_line(json) : candidates_text(candidates, files));
  return candidates.front().verdict.match ? kSuccess : kNoMatch;
}

}  // namespace

void add_identify(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      tool.subcommand("identify", "Seek a finger or an eye in a gallery. Exits 0 for a match, 1 for none",
                      "topoprint identify probe.tif gallery --top 3");
  command.text("PROBE", arguments->probe, "An image or a template");
  command.text("GALLERY", arguments->gallery, "A file from enrol, or a folder of images or templates");
  command.whole("--top", arguments->top, 1, limits::kGalleryEntries,
                "How many candidates to list (default: 5)");
  command.number("--fmr", arguments->fmr,
                 "The false match rate to accept for the whole search (default: at most 0.01)");
  command.flag("--exhaustive", arguments->exhaustive, "Compare every image in full, with no screening");
  arguments->add_to(command);
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli

// The figures of "Searching" in docs/templates.md. The first impression of each real finger is hidden among
// mirrored real prints and synthetic ones, and the later impressions are sought.
#include <algorithm>
#include <iostream>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "fingerprint/photo/photo.hpp"
#include "matching/search.hpp"
#include "store/gallery_file.hpp"
#include "support/data.hpp"
#include "topoprint/synthetic/print.hpp"

namespace topoprint {
namespace {

constexpr std::array kSets{"fvc2000_db1_b", "fvc2000_db3_b", "fvc2002_db1_b",  "fvc2002_db3_b",
                           "fvc2002_db4_b", "fvc2004_db1_b", "neurotech_uareu"};
constexpr std::size_t kGallerySize = 100'000;
/// One probe in this many is also sought without its own finger.
constexpr std::size_t kStrangerStep = 3;

struct Entry {
  std::string subject;
  std::string finger;  ///< The real finger that it shows or mirrors, if any.
  std::optional<Template> found;
  Bytes code;
};

const Method& method() { return default_method(finger_modality()); }

void measure(Entry& entry, const Image& image) {
  if (test::error_of([&] { entry.found = Matcher().extract(image); })) return;
  entry.code = index_code(method(), prepare(*entry.found, method().needs, Model().data()));
  entry.found = without_cache(*entry.found);
}

struct Prints {
  std::vector<Entry> probes;
  std::vector<Entry> enrolled;  ///< The real ones first.
  std::size_t real = 0;
};

Prints gather(std::size_t synthetic) {
  std::vector<std::filesystem::path> files;
  for (const char* set : kSets) {
    for (const auto& file : std::filesystem::directory_iterator(test::reference_path("data") / set)) {
      if (file.path().extension() == ".tif") files.push_back(file.path());
    }
  }
  std::ranges::sort(files);
  std::vector<Entry> entries(2 * files.size() + synthetic);
  parallel_for(entries.size(), {}, "", [&](std::size_t i) {
    Entry& entry = entries[i];
    entry.subject = "stranger " + std::to_string(i);
    if (i >= 2 * files.size()) return measure(entry, synthesize_print({.finger = static_cast<int>(i)}));
    const std::string name = files[i / 2].string();
    entry.finger = name.substr(0, name.rfind('_'));
    const GrayImage image = test::read_gray(name);
    if (i % 2 == 0) entry.subject = name.ends_with("_1.tif") ? entry.finger : "";
    measure(entry, i % 2 == 0 ? image : mirror_image(image));
  });
  Prints prints;
  for (Entry& entry : entries) {
    if (entry.found) (entry.subject.empty() ? prints.probes : prints.enrolled).push_back(std::move(entry));
  }
  prints.real = std::ranges::count_if(prints.enrolled, [](const Entry& one) { return !one.finger.empty(); });
  return prints;
}

/// Indices into `enrolled`. The synthetic prints are repeated to fill it.
std::vector<std::size_t> fill_gallery(const Prints& prints, std::size_t size) {
  std::vector<std::size_t> gallery(size);
  for (std::size_t i = 0; i < size; ++i)
    gallery[i] =
        i < prints.real ? i : prints.real + (i - prints.real) % (prints.enrolled.size() - prints.real);
  return gallery;
}

struct Search {
  Candidate best;
  std::set<std::size_t> compared;
};

Search search(const Prints& prints, const std::vector<std::size_t>& gallery, const Entry& probe,
              bool exhaustive) {
  Search result;
  const auto at = [&](std::size_t entry) -> const Entry& { return prints.enrolled[gallery[entry]]; };
  const SearchedEntries entries{
      .count = gallery.size(),
      .visit_codes =
          [&](std::size_t first, std::size_t end, const SearchedEntries::CodeVisitor& visit) {
            for (std::size_t entry = first; entry < end; ++entry) visit(entry, at(entry).code);
          },
      .load =
          [&](std::size_t entry) {
            result.compared.insert(gallery[entry]);
            return *at(entry).found;
          },
      .subject = [&](std::size_t entry) { return at(entry).subject; }};
  result.best =
      search_entries(*probe.found, entries, method(), Matcher(), {.exhaustive = exhaustive}, {.threads = 1})
          .front();
  return result;
}

/// Counts for one probe.
using Tally = std::map<std::string, double>;

Tally seek(const Prints& prints, const Entry& probe) {
  const auto [best, compared] = search(prints, fill_gallery(prints, kGallerySize), probe, false);
  const bool first = best.subject == probe.finger;
  Tally tally{{"first, screened", first},
              {"first and a match", first && best.verdict.match},
              {"mate lost by the index", 1}};
  for (const std::size_t index : compared) {
    const Entry& entry = prints.enrolled[index];
    if (entry.subject == probe.finger) tally["mate lost by the index"] = 0;
    if (index < prints.real && entry.subject != probe.finger)
      tally["real strangers let through by the index"] += 1.0 / static_cast<double>(prints.real - 1);
  }
  // Repeats change no exhaustive ranking, and it can only do better where the index failed.
  const bool exhaustive_first =
      first ||
      search(prints, fill_gallery(prints, prints.enrolled.size()), probe, true).best.subject == probe.finger;
  tally["first, exhaustive (at most)"] = exhaustive_first ? 1 : 0;

  return tally;
}

/// A mirrored print can match its own finger, so those are left out too.
bool names_a_stranger(const Prints& prints, const Entry& probe) {
  auto gallery = fill_gallery(prints, kGallerySize);
  std::erase_if(gallery, [&](std::size_t index) { return prints.enrolled[index].finger == probe.finger; });
  return search(prints, gallery, probe, false).best.verdict.match;
}

void write_gallery(const Prints& prints, std::size_t size, const std::filesystem::path& folder) {
  GalleryFile file(folder / (std::to_string(size) + ".db"), Matcher(), GalleryFile::IfMissing::create);
  file.at_once([&] {
    for (std::size_t number = 0; const std::size_t index : fill_gallery(prints, size)) {
      const Entry& entry = prints.enrolled[index];
      file.add({entry.subject + " " + std::to_string(number++), "", *entry.found, entry.code});
    }
  });
}

}  // namespace
}  // namespace topoprint

/// Takes the number of distinct synthetic prints, and optionally a folder to write two gallery files in.
int main(int count, char** arguments) try {
  using namespace topoprint;
  const Prints prints = gather(count > 1 ? whole_number(arguments[1]).value() : kGallerySize);
  for (const std::size_t size : {kGallerySize / 10, kGallerySize}) {
    if (count > 2) write_gallery(prints, size, arguments[2]);
  }
  std::vector<Tally> tallies(prints.probes.size());
  parallel_for(tallies.size(), {}, "", [&](std::size_t i) { tallies[i] = seek(prints, prints.probes[i]); });
  Tally total;
  for (const Tally& tally : tallies) {
    for (const auto& [name, value] : tally) total[name] += value;
  }
  std::cout << tallies.size() << " probes, " << prints.real << " real entries\n";
  for (const auto& [name, value] : total)
    std::cout << name << ": " << fixed(100 * value / static_cast<double>(tallies.size()), 2) << "%\n";
  std::vector<int> named(prints.probes.size() / kStrangerStep);
  parallel_for(named.size(), {}, "",
               [&](std::size_t i) { named[i] = names_a_stranger(prints, prints.probes[kStrangerStep * i]); });
  std::cout << "someone named, own finger left out: " << std::ranges::count(named, 1) << " of "
            << named.size() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

// The rates of docs/photos.md: each real print is rendered as one photo, and compared with the photos and
// the scans of the others in its set.
#include <algorithm>
#include <iostream>
#include <map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "support/data.hpp"
#include "synthetic/photo.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint {
namespace {

/// The finder was developed on the other sets, and on these two people of U.are.U.
constexpr std::array kSets{"neurotech_uareu", "fvc2000_db3_b", "fvc2002_db3_b", "fvc2004_db1_b"};
constexpr std::array kDevelopmentPeople{"012_", "013_"};
constexpr std::size_t kSkinTones = 6;
/// Each background has only this many scenes, so that many strangers share one.
constexpr std::size_t kScenes = 3;
/// One pair of strangers in this many is compared.
constexpr std::size_t kStrangerStep = 3;

struct Subject {
  std::filesystem::path file;
  std::size_t finger = 0;
  std::size_t background = 0;
  std::optional<Template> scan;
  std::optional<Template> photo;

  [[nodiscard]] std::string set() const { return file.parent_path().filename().string(); }
};

std::vector<Subject> list_subjects() {
  std::vector<Subject> subjects;
  std::map<std::string, std::size_t> fingers;
  for (const char* set : kSets) {
    std::vector<std::filesystem::path> files(
        std::filesystem::directory_iterator(test::reference_path("data") / set), {});
    std::ranges::sort(files);
    for (const auto& file : files) {
      const std::string name = file.filename().string();
      if (std::ranges::any_of(kDevelopmentPeople,
                              [&](const char* person) { return name.starts_with(person); }))
        continue;
      const auto finger =
          fingers.emplace(set + name.substr(0, name.rfind('_')), fingers.size()).first->second;
      subjects.push_back({file, finger, subjects.size() % kPhotoBackgrounds.size()});
    }
  }
  return subjects;
}

void extract(const Matcher& matcher, Subject& subject, std::size_t index) {
  const GrayImage scan = test::read_gray(subject.file);
  const Image photo =
      render_photo(scan, {.seed = 1000 + index,
                          .skin = static_cast<float>(subject.finger % kSkinTones) / (kSkinTones - 1),
                          .background = kPhotoBackgrounds[subject.background].value,
                          .scene = index % kScenes});
  // A refusal leaves the template empty, and its pairs count as misses.
  test::error_of([&] { subject.scan = matcher.extract(scan); });
  test::error_of([&] { subject.photo = matcher.extract(photo); });
  // So do those of an image that was taken for an eye.
  for (auto* found : {&subject.scan, &subject.photo}) {
    if (*found && (*found)->captures().front().kind == CaptureKind::eye) found->reset();
  }
}

struct Tally {
  std::size_t pairs = 0;
  std::array<std::size_t, 3> accepted{};  ///< Photo with photo, photo with scan, and scan with scan.
};

std::map<std::string, Tally> compare(const Matcher& matcher, const std::vector<Subject>& subjects) {
  const auto accepts = [&](const std::optional<Template>& a, const std::optional<Template>& b) {
    return a && b && matcher.verify(*a, *b).match;
  };
  std::map<std::string, Tally> rows;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Subject& a = subjects[i];
      const Subject& b = subjects[j];
      const bool owner = a.finger == b.finger;
      // These strangers have the same scene, and every fifth of them the same background too.
      if (!owner && ((i - j) % kStrangerStep != 0 || a.set() != b.set())) continue;
      const std::array accepted{accepts(a.photo, b.photo), accepts(a.photo, b.scan),
                                owner && accepts(a.scan, b.scan)};
      std::vector<std::string> groups{owner ? "owners" : "strangers"};
      if (owner) {
        groups.push_back("owners, set " + a.set());
        groups.push_back("owners, skin " + std::to_string(1 + a.finger % kSkinTones));
        groups.push_back("owners, first on " + std::string(kPhotoBackgrounds[a.background].name));
      } else if (a.background == b.background) {
        groups.emplace_back("strangers, one backdrop");
      }
      for (const std::string& group : groups) {
        Tally& tally = rows[group];
        ++tally.pairs;
        for (std::size_t k = 0; k < accepted.size(); ++k) tally.accepted[k] += accepted[k] ? 1 : 0;
      }
    }
  }
  return rows;
}

void report() {
  const Matcher matcher;
  auto subjects = list_subjects();
  parallel_for(subjects.size(), {}, "", [&](std::size_t i) { extract(matcher, subjects[i], i); });
  std::size_t found = 0;
  for (const Subject& subject : subjects)
    found += subject.photo && subject.photo->captures().front().kind == CaptureKind::photo ? 1 : 0;
  std::cout << found << " of " << subjects.size() << " photos were accepted as photos.\n\n"
            << "| Accepted | Pairs | Photo, photo | Photo, scan | Scan, scan |\n|---|---|---|---|---|\n";
  for (const auto& [group, tally] : compare(matcher, subjects)) {
    const bool owners = group.starts_with("owners");
    const auto percent = [&, &row = tally](std::size_t k) {
      return fixed(100.0 * static_cast<double>(row.accepted[k]) / static_cast<double>(row.pairs),
                   owners ? 1 : 3) +
             "% | ";
    };
    std::cout << "| " << group << " | " << tally.pairs << " | " << percent(0) << percent(1)
              << (owners ? percent(2) : "|") << "\n";
  }
}

}  // namespace
}  // namespace topoprint

int main() {
  try {
    topoprint::report();
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\nSet TOPOPRINT_SHARED to the folder of reference data.\n";
    return 2;
  }
}

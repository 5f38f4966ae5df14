#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "store/database.hpp"
#include "topoprint/matching/gallery.hpp"

namespace topoprint {

inline constexpr int kGalleryFormatVersion = 1;

struct SubjectRecord {
  std::string subject;
  std::vector<std::string> files;  ///< What each entry was enrolled from, oldest first.
};

struct StoredCandidates {
  std::vector<Candidate> candidates;  ///< An `index` counts the entries that were searched.
  std::vector<std::string> files;     ///< One a candidate.
};

/// A template that is ready to be written.
struct NewEntry {
  std::string subject;
  std::string file;
  Template impression;
  std::vector<std::uint8_t> code;
};

/// A gallery on disk, which several processes may use at once. Each object is for one thread at a time.
/// The layout is in docs/templates.md.
class GalleryFile {
 public:
  enum class IfMissing { refuse, create };

  /// Refuses a file that is no gallery, or a later release's. A new one is readable by its owner alone.
  GalleryFile(const std::filesystem::path& path, Matcher matcher, IfMissing if_missing = IfMissing::refuse);

  [[nodiscard]] const Matcher& matcher() const { return matcher_; }
  [[nodiscard]] std::size_t size() const;
  /// In alphabetical order.
  [[nodiscard]] std::vector<SubjectRecord> subjects() const;
  /// Whether the subject has an entry from an image with this checksum.
  [[nodiscard]] bool holds(const std::string& subject, std::uint64_t checksum) const;

  /// Refuses a template that the matcher cannot compare. Any thread may call it.
  [[nodiscard]] NewEntry entry_for(std::string subject, std::string file, const Template& impression) const;
  /// Returns false if the subject already has that image.
  bool add(const NewEntry& entry);
  /// Makes all the additions of `work`, or none.
  void at_once(const std::function<void()>& work);

  /// Returns the number of entries. It rewrites the file, so that none of their bytes is left in it.
  /// If one of the subjects is unknown, it throws and removes none.
  std::size_t remove(std::span<const std::string> subjects);

  [[nodiscard]] StoredCandidates search(const Template& probe, const SearchOptions& options = {},
                                        const Execution& execution = {}) const;

 private:
  [[nodiscard]] bool has_tables() const;
  void make_tables() const;
  void update_index() const;

  std::filesystem::path path_;
  store::Database database_;
  Matcher matcher_;
};

}  // namespace topoprint

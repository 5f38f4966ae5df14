#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topoprint/base/execution.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint {

/// By default, no more than this share of searches should name a stranger, however large the gallery.
inline constexpr double kDefaultSearchFmr = 1e-2;

struct SearchOptions {
  std::size_t top = 5;  ///< How many subjects to list.
  /// For the whole search. Unset, a candidate must pass both `verify` and `kDefaultSearchFmr`.
  std::optional<double> fmr;
  bool exhaustive = false;  ///< Compare every entry in full, with no screening.
};

struct Candidate {
  std::string subject;
  std::size_t index = 0;  ///< Of the subject's best entry, among those that the gallery holds, oldest first.
  Verdict verdict;        ///< Its rate allows for all that was searched. The probe is side a.
};

struct GalleryEntry;

/// Templates by subject, in memory. A subject may have several. Any number of threads may search at once,
/// while none adds or removes.
class Gallery {
 public:
  explicit Gallery(Matcher matcher = Matcher());

  /// Refuses a template that the matcher cannot compare.
  void add(std::string subject, const Template& impression);
  /// Removes all the subject's entries, and returns their number.
  std::size_t remove(std::string_view subject);

  /// The number of entries.
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// Of the entry with this index, such as a candidate's.
  [[nodiscard]] const std::string& subject(std::size_t index) const;
  [[nodiscard]] const Template& impression(std::size_t index) const;
  /// Each once, in alphabetical order.
  [[nodiscard]] std::vector<std::string> subjects() const;

  /// The best subjects, best first. A finger is sought among fingers and an eye among eyes, so there are no
  /// candidates only if the gallery holds none of those.
  [[nodiscard]] std::vector<Candidate> search(const Template& probe, const SearchOptions& options = {},
                                              const Execution& execution = {}) const;

 private:
  [[nodiscard]] const GalleryEntry& entry_at(std::size_t index) const;

  Matcher matcher_;
  std::vector<std::shared_ptr<const GalleryEntry>> entries_;
};

}  // namespace topoprint

#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "matching/judge.hpp"
#include "topoprint/matching/gallery.hpp"

/// One search, whether the gallery is in memory or on disk.
namespace topoprint {

/// The screening codes of a template's captures, or nothing if the method has no screening.
Bytes index_code(const Method& method, const Specimen& specimen);

/// Throws `limit_exceeded` if a gallery of this size can take no more.
void check_room_in_gallery(std::size_t entries);

/// The entries that one method can search, numbered from 0. Several threads call these at once.
struct SearchedEntries {
  using CodeVisitor = std::function<void(std::size_t entry, std::span<const std::uint8_t> code)>;

  std::size_t count = 0;
  /// Shows the visitor the `index_code` of each entry from `first` up to `end`.
  std::function<void(std::size_t first, std::size_t end, const CodeVisitor& visit)> visit_codes;
  std::function<Template(std::size_t entry)> load;
  std::function<std::string(std::size_t entry)> subject;
};

/// A candidate's `index` is its entry's number.
std::vector<Candidate> search_entries(const Template& probe, const SearchedEntries& entries,
                                      const Method& method, const Matcher& matcher,
                                      const SearchOptions& options, const Execution& execution);

}  // namespace topoprint

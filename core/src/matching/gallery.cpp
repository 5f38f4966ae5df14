#include "topoprint/matching/gallery.hpp"

#include <set>

#include "matching/search.hpp"

namespace topoprint {

struct GalleryEntry {
  std::string subject;
  Template impression;
  const Method* method = nullptr;
  Bytes code;
};

namespace {

/// So many entries stay ready to compare, at about 100 KB each. The rest are kept in their stored form.
constexpr std::size_t kReadyEntries = 500;

}  // namespace

Gallery::Gallery(Matcher matcher) : matcher_(std::move(matcher)) {}

void Gallery::add(std::string subject, const Template& impression) {
  check_room_in_gallery(entries_.size());
  const Method& method = method_for(impression, matcher_);
  Bytes code = index_code(method, Judge(method, matcher_.options().model.data()).prepare(impression));
  entries_.push_back(std::make_shared<const GalleryEntry>(GalleryEntry{
      std::move(subject), entries_.size() < kReadyEntries ? impression : without_cache(impression), &method,
      std::move(code)}));
}

std::size_t Gallery::remove(std::string_view subject) {
  return std::erase_if(entries_, [&](const auto& entry) { return entry->subject == subject; });
}

const GalleryEntry& Gallery::entry_at(std::size_t index) const {
  require(index < entries_.size(), "the gallery has no entry with that index");
  return *entries_[index];
}

const std::string& Gallery::subject(std::size_t index) const { return entry_at(index).subject; }

const Template& Gallery::impression(std::size_t index) const { return entry_at(index).impression; }

std::vector<std::string> Gallery::subjects() const {
  std::set<std::string> names;
  for (const auto& entry : entries_) names.insert(entry->subject);
  return {names.begin(), names.end()};
}

std::vector<Candidate> Gallery::search(const Template& probe, const SearchOptions& options,
                                       const Execution& execution) const {
  const Method& method = method_for(probe, matcher_);
  std::vector<std::size_t> searched;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (entries_[index]->method == &method) searched.push_back(index);
  }
  const auto at = [&](std::size_t entry) -> const GalleryEntry& { return *entries_[searched[entry]]; };
  const SearchedEntries entries{
      .count = searched.size(),
      .visit_codes =
          [&](std::size_t first, std::size_t end, const SearchedEntries::CodeVisitor& visit) {
            for (std::size_t entry = first; entry < end; ++entry) visit(entry, at(entry).code);
          },
      .load = [&](std::size_t entry) { return at(entry).impression; },
      .subject = [&](std::size_t entry) { return at(entry).subject; }};
  auto candidates = search_entries(probe, entries, method, matcher_, options, execution);
  for (Candidate& candidate : candidates) candidate.index = searched[candidate.index];
  return candidates;
}

}  // namespace topoprint

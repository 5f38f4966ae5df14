#pragma once

#include <mutex>
#include <vector>

#include "matching/search.hpp"
#include "store/database.hpp"

/// The rows of a gallery's tables. SQLite has no checksums, so each row carries its own.
namespace topoprint::store {

std::int64_t seal_of_names(std::string_view subject, std::string_view file);
std::int64_t seal_of_code(std::int64_t id, std::span<const std::uint8_t> code);

struct EntryNames {
  std::string subject;
  std::string file;
};

/// From a row that begins with the subject, the file and the seal.
EntryNames read_names(const Statement& row);

/// The entries of one modality, read as a search asks for them. It must live within one transaction.
class StoredEntries {
 public:
  StoredEntries(const Database& database, const Modality& modality);

  [[nodiscard]] SearchedEntries for_search();
  [[nodiscard]] std::int64_t id(std::size_t entry) const { return ids_[entry]; }
  [[nodiscard]] EntryNames names(std::size_t entry);

 private:
  void visit_codes(std::size_t first, std::size_t end, const SearchedEntries::CodeVisitor& visit);
  [[nodiscard]] Template load(std::size_t entry);

  std::string_view modality_;
  std::vector<std::int64_t> ids_;
  std::mutex mutex_;
  Statement codes_;
  Statement names_;
  Statement templates_;
};

}  // namespace topoprint::store

#include "store/entries.hpp"

#include <cstring>

#include "base/random.hpp"

namespace topoprint::store {
namespace {

/// Codes are copied out this many at a time, so that they stay in cache and threads seldom wait.
constexpr std::size_t kCodesAtOnce = 64;

}  // namespace

std::int64_t seal_of_names(std::string_view subject, std::string_view file) {
  return static_cast<std::int64_t>(
      hash_bytes(std::as_bytes(std::span(file)), hash_bytes(std::as_bytes(std::span(subject)))));
}

/// A plain sum, because a search checks every code.
std::int64_t seal_of_code(std::int64_t id, std::span<const std::uint8_t> code) {
  std::uint64_t sum = id + code.size();
  for (std::uint64_t word = 0; code.size() >= sizeof word; code = code.subspan(sizeof word)) {
    std::memcpy(&word, code.data(), sizeof word);
    sum += word;
  }
  for (const std::uint8_t byte : code) sum += byte;
  return static_cast<std::int64_t>(sum);
}

EntryNames read_names(const Statement& row) {
  EntryNames names{row.text(0), row.text(1)};
  expect_sound_gallery(row.integer(2) == seal_of_names(names.subject, names.file));
  return names;
}

StoredEntries::StoredEntries(const Database& database, const Modality& modality)
    : modality_(modality.name),
      codes_(database.prepare(
          "SELECT id, seal, code FROM codes WHERE id BETWEEN ? AND ? AND modality = ? ORDER BY id")),
      names_(database.prepare("SELECT subject, file, seal FROM entries WHERE id = ?")),
      templates_(database.prepare("SELECT template FROM entries WHERE id = ?")) {
  Statement ids = database.prepare("SELECT id FROM entries WHERE modality = ? ORDER BY id");
  for (ids.with(modality_); ids.next();) ids_.push_back(ids.integer(0));
}

SearchedEntries StoredEntries::for_search() {
  return {.count = ids_.size(),
          .visit_codes = std::bind_front(&StoredEntries::visit_codes, this),
          .load = std::bind_front(&StoredEntries::load, this),
          .subject = [this](std::size_t entry) { return names(entry).subject; }};
}

EntryNames StoredEntries::names(std::size_t entry) {
  const std::scoped_lock lock(mutex_);
  expect_sound_gallery(names_.with(ids_[entry]).next());
  return read_names(names_);
}

Template StoredEntries::load(std::size_t entry) {
  std::unique_lock lock(mutex_);
  expect_sound_gallery(templates_.with(ids_[entry]).next());
  const Bytes bytes(templates_.bytes(0).begin(), templates_.bytes(0).end());
  lock.unlock();
  try {
    return Template::from_bytes(bytes);
  } catch (const Error&) {
    expect_sound_gallery(false);
    throw;
  }
}

void StoredEntries::visit_codes(std::size_t first, std::size_t end,
                                const SearchedEntries::CodeVisitor& visit) {
  ByteWriter copied;
  for (; first < end; first += kCodesAtOnce) {
    const std::size_t last = std::min(end, first + kCodesAtOnce) - 1;
    copied.bytes.clear();
    std::unique_lock lock(mutex_);
    codes_.with(ids_[first], ids_[last], modality_);
    for (std::size_t entry = first; entry <= last; ++entry) {
      expect_sound_gallery(codes_.next() && codes_.integer(0) == ids_[entry]);
      copied.put(codes_.integer(1));
      copied.put(codes_.bytes(2).size());
      copied.append(codes_.bytes(2));
    }
    lock.unlock();
    ByteReader in{copied.bytes};
    for (std::size_t entry = first; entry <= last; ++entry) {
      const auto seal = in.get<std::int64_t>();
      const auto code = in.take(in.get<std::size_t>());
      expect_sound_gallery(seal == seal_of_code(ids_[entry], code));
      visit(entry, code);
    }
  }
}

}  // namespace topoprint::store

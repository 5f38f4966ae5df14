#include "store/gallery_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <set>
#include <tuple>
#include <utility>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "store/entries.hpp"

namespace topoprint {
namespace {

namespace fs = std::filesystem;
using store::Statement;

constexpr std::int64_t kApplicationId = 0x54505447;  // "TPTG"
constexpr std::size_t kIndexedAtOnce = 1024;

constexpr const char* kTables = R"(
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, file TEXT NOT NULL, seal INTEGER NOT NULL,
    modality TEXT NOT NULL, image INTEGER NOT NULL, template BLOB NOT NULL, UNIQUE (subject, image));
  CREATE INDEX entries_by_modality ON entries (modality);
  CREATE TABLE codes (id INTEGER PRIMARY KEY, modality TEXT NOT NULL, seal INTEGER NOT NULL, code BLOB NOT NULL);
  CREATE TABLE code_revisions (modality TEXT PRIMARY KEY, revision INTEGER NOT NULL);
)";

fs::path existing(const fs::path& path, GalleryFile::IfMissing if_missing) {
  const bool creates = if_missing == GalleryFile::IfMissing::create;
  // Closing any descriptor of a file drops this process's locks on it, so one that exists is not opened here.
  if (creates && !fs::exists(path)) {
    if (const int file = open(path.c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR); file >= 0) {
      close(file);
      return path;
    }
  } else if (fs::is_directory(path)) {
    errno = EISDIR;
  } else if (access(path.c_str(), creates ? R_OK | W_OK : R_OK) == 0) {
    return path;
  }
  throw Error(ErrorCode::io, std::string("cannot open: ") + std::strerror(errno));
}

/// The index is that of each modality's default method.
Bytes code_of(const Template& impression, const ModelData& model) {
  const Method& method = default_method(modality_of(impression));
  return method.screening == nullptr ? Bytes() : index_code(method, prepare(impression, method.needs, model));
}

void write_code(const store::Database& database, std::int64_t id, const Modality& modality,
                const Bytes& code) {
  if (default_method(modality).screening == nullptr) return;
  const auto bytes = std::span<const std::uint8_t>(code);
  database.prepare("INSERT OR REPLACE INTO codes VALUES (?, ?, ?, ?)")
      .with(id, modality.name, store::seal_of_code(id, bytes), bytes)
      .next();
}

bool index_is_current(const store::Database& database, const Modality& modality) {
  const Screening* screening = default_method(modality).screening;
  return screening == nullptr ||
         database.prepare("SELECT 1 FROM code_revisions WHERE modality = ? AND revision = ?")
             .with(modality.name, std::int64_t{screening->revision})
             .next();
}

void rebuild_index(const store::Database& database, const Modality& modality, const ModelData& model) {
  store::StoredEntries stored(database, modality);
  const SearchedEntries entries = stored.for_search();
  for (std::size_t first = 0; first < entries.count; first += kIndexedAtOnce) {
    std::vector<Bytes> codes(std::min(kIndexedAtOnce, entries.count - first));
    parallel_for(codes.size(), {}, "",
                 [&](std::size_t i) { codes[i] = code_of(entries.load(first + i), model); });
    for (std::size_t i = 0; i < codes.size(); ++i)
      write_code(database, stored.id(first + i), modality, codes[i]);
  }
  database.prepare("INSERT OR REPLACE INTO code_revisions VALUES (?, ?)")
      .with(modality.name, std::int64_t{default_method(modality).screening->revision})
      .next();
}

}  // namespace

GalleryFile::GalleryFile(const fs::path& path, Matcher matcher, IfMissing if_missing)
    : path_(path), database_(existing(path, if_missing)), matcher_(std::move(matcher)) {
  database_.execute("PRAGMA secure_delete = ON");
  if (!has_tables() && if_missing == IfMissing::create) make_tables();
}

/// A run that was killed as it began leaves a file with nothing in it, which is an empty gallery.
bool GalleryFile::has_tables() const {
  Statement header = database_.prepare(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
      "FROM pragma_application_id, pragma_user_version");
  store::expect_sound_gallery(header.next());
  if (header.integer(0) == 0 && header.integer(2) == 0) return false;
  if (header.integer(0) != kApplicationId)
    throw Error(ErrorCode::unsupported_format, "not a Topoprint gallery, but another program's database");
  if (header.integer(1) <= kGalleryFormatVersion) return true;
  throw Error(ErrorCode::unsupported_format,
              "the gallery has format version " + std::to_string(header.integer(1)) +
                  ", and this release reads up to " + std::to_string(kGalleryFormatVersion) +
                  "; use a newer Topoprint");
}

void GalleryFile::make_tables() const {
  std::error_code unsupported;  // Some file systems have no permissions.
  fs::permissions(path_, fs::perms::owner_read | fs::perms::owner_write, unsupported);
  // A page holds two templates or seven codes. The log lets searches run while another process writes.
  database_.execute("PRAGMA page_size = 16384");
  database_.use_write_ahead_log();
  database_.writing([&] {
    if (has_tables()) return;
    database_.execute(kTables + ("PRAGMA application_id = " + std::to_string(kApplicationId)) +
                      "; PRAGMA user_version = " + std::to_string(kGalleryFormatVersion));
    update_index();
  });
}

void GalleryFile::update_index() const {
  for (const Modality* modality : all_modalities()) {
    if (index_is_current(database_, *modality)) continue;
    database_.writing([&] { rebuild_index(database_, *modality, matcher_.options().model.data()); });
  }
}

std::size_t GalleryFile::size() const {
  return has_tables() ? database_.integer("SELECT count(*) FROM entries") : 0;
}

std::vector<SubjectRecord> GalleryFile::subjects() const {
  std::vector<SubjectRecord> records;
  if (!has_tables()) return records;
  for (Statement rows = database_.prepare("SELECT subject, file, seal FROM entries ORDER BY subject, id");
       rows.next();) {
    auto [subject, file] = store::read_names(rows);
    if (records.empty() || records.back().subject != subject) records.push_back({std::move(subject)});
    records.back().files.push_back(std::move(file));
  }
  return records;
}

bool GalleryFile::holds(const std::string& subject, std::uint64_t checksum) const {
  return database_.prepare("SELECT 1 FROM entries WHERE subject = ? AND image = ?")
      .with(std::string_view(subject), static_cast<std::int64_t>(checksum))
      .next();
}

NewEntry GalleryFile::entry_for(std::string subject, std::string file, const Template& impression) const {
  require(!subject.empty(), "a subject needs a name");
  const ModelData& model = matcher_.options().model.data();
  std::ignore = Judge(method_for(impression, matcher_), model).prepare(impression);
  return {std::move(subject), std::move(file), impression, code_of(impression, model)};
}

void GalleryFile::at_once(const std::function<void()>& work) {
  if (!has_tables()) make_tables();
  database_.writing([&] {
    update_index();
    work();
  });
}

bool GalleryFile::add(const NewEntry& entry) {
  bool added = false;
  at_once([&] {
    if (holds(entry.subject, entry.impression.data().checksum)) return;
    const std::int64_t id = database_.integer("SELECT coalesce(max(id), 0) + 1 FROM entries");
    // Counting reads a whole index, and there are no more entries than the last one's number.
    if (std::cmp_greater(id, limits::kGalleryEntries)) check_room_in_gallery(size());
    const Modality& modality = modality_of(entry.impression);
    const Bytes bytes = entry.impression.to_bytes();
    database_.prepare("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)")
        .with(id, std::string_view(entry.subject), std::string_view(entry.file),
              store::seal_of_names(entry.subject, entry.file), modality.name,
              static_cast<std::int64_t>(entry.impression.data().checksum),
              std::span<const std::uint8_t>(bytes))
        .next();
    write_code(database_, id, modality, entry.code);
    added = true;
  });
  return added;
}

std::size_t GalleryFile::remove(std::span<const std::string> subjects) {
  std::size_t removed = 0;
  at_once([&] {
    for (const std::string_view subject : std::set(subjects.begin(), subjects.end())) {
      database_.prepare("DELETE FROM codes WHERE id IN (SELECT id FROM entries WHERE subject = ?)")
          .with(subject)
          .next();
      database_.prepare("DELETE FROM entries WHERE subject = ?").with(subject).next();
      const std::int64_t entries = database_.integer("SELECT changes()");
      if (entries == 0)
        throw Error(ErrorCode::invalid_argument,
                    "there is no subject '" + std::string(subject) + "', so none was removed");
      removed += entries;
    }
  });
  // Deleting blanks the rows, but not the copies that moving them between pages left, nor those in the log.
  database_.execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  return removed;
}

StoredCandidates GalleryFile::search(const Template& probe, const SearchOptions& options,
                                     const Execution& execution) const {
  StoredCandidates found;
  if (!has_tables()) return found;
  update_index();
  Method method = method_for(probe, matcher_);
  if (method.screening != default_method(*method.modality).screening) method.screening = nullptr;
  database_.reading([&] {
    store::StoredEntries stored(database_, *method.modality);
    found.candidates = search_entries(probe, stored.for_search(), method, matcher_, options, execution);
    for (const Candidate& candidate : found.candidates)
      found.files.push_back(stored.names(candidate.index).file);
  });
  return found;
}

}  // namespace topoprint

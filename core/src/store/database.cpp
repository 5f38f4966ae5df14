#include "store/database.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include "base/text.hpp"
#include "topoprint/base/error.hpp"

namespace topoprint::store {
namespace {

constexpr int kLongestWaitMs = 10 * 60 * 1000;  // Removing from a million entries can take minutes.

void check(int status, sqlite3* connection) {
  switch (status & 0xff) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
      return;
    case SQLITE_NOTADB:
      throw Error(ErrorCode::unsupported_format, "not a Topoprint gallery; make one with enrol");
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:  // Our own statements fail only on tables that are not as we left them.
      expect_sound_gallery(false);
      return;
    case SQLITE_READONLY:
      throw Error(ErrorCode::io, "cannot write the gallery: it, its folder or a log beside it is read-only");
    case SQLITE_FULL:
      throw Error(ErrorCode::io, "cannot write the gallery: the disk is full");
    default:
      throw Error(ErrorCode::io, std::string("cannot use the gallery: ") + sqlite3_errmsg(connection));
  }
}

/// Readers share a log beside the file with writers, and where there is none, nobody is writing. A reader
/// that may not write must not make one: it could not remove it, and the log's permissions would lock writers
/// out.
std::string address_of(const std::filesystem::path& path) {
  const std::filesystem::path real = std::filesystem::canonical(path);
  std::string address = "file:";
  for (const char letter : real.string())
    address +=
        letter == '%' || letter == '?' || letter == '#' ? "%" + hexadecimal(letter) : std::string(1, letter);
  const bool may_write = access(real.c_str(), W_OK) == 0 && access(real.parent_path().c_str(), W_OK) == 0;
  const bool is_frozen = !may_write && !std::filesystem::exists(real.string() + "-wal");
  return address + (is_frozen ? "?immutable=1" : "");
}

}  // namespace

void expect_sound_gallery(bool condition) {
  if (!condition)
    throw Error(ErrorCode::corrupt_file, "the gallery is damaged; restore it from a copy, or enrol again");
}

Statement::Statement(sqlite3* connection, std::string_view sql)
    : connection_(connection), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* made = nullptr;
  check(sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &made, nullptr), connection);
  statement_.reset(made);
}

bool Statement::next() {
  const int status = sqlite3_step(statement_.get());
  check(status, connection_);
  return status == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::span<const std::uint8_t> Statement::bytes(int column) const {
  const auto* first = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column));
  return {first, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

std::string Statement::text(int column) const {
  const auto characters = bytes(column);
  return {characters.begin(), characters.end()};
}

void Statement::reset() { sqlite3_reset(statement_.get()); }

void Statement::bind(int place, std::int64_t value) {
  check(sqlite3_bind_int64(statement_.get(), place, value), connection_);
}

void Statement::bind(int place, std::string_view text) {
  check(sqlite3_bind_text64(statement_.get(), place, text.empty() ? "" : text.data(), text.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8),
        connection_);
}

void Statement::bind(int place, std::span<const std::uint8_t> bytes) {
  check(sqlite3_bind_blob64(statement_.get(), place, bytes.data(), bytes.size(), SQLITE_TRANSIENT),
        connection_);
}

Database::Database(const std::filesystem::path& path) : connection_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(address_of(path).c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, nullptr);
  connection_.reset(opened);
  check(status, opened);
  sqlite3_busy_timeout(opened, kLongestWaitMs);
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr), connection_.get());
}

std::int64_t Database::integer(std::string_view sql) const {
  Statement query = prepare(sql);
  expect_sound_gallery(query.next());
  return query.integer(0);
}

void Database::use_write_ahead_log() const {
  // This is the one lock that SQLite may give up on at once, when two processes ask together.
  constexpr int kPauseMs = 5;
  int status = SQLITE_BUSY;
  for (int waited = 0; status == SQLITE_BUSY && waited < kLongestWaitMs; waited += sqlite3_sleep(kPauseMs))
    status = sqlite3_exec(connection_.get(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
  check(status, connection_.get());
}

void Database::transaction(const char* begin, const std::function<void()>& work) const {
  if (sqlite3_get_autocommit(connection_.get()) == 0) return work();  // It is part of another.
  execute(begin);
  try {
    work();
    execute("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Database::reading(const std::function<void()>& work) const { transaction("BEGIN", work); }

void Database::writing(const std::function<void()>& work) const { transaction("BEGIN IMMEDIATE", work); }

}  // namespace topoprint::store

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

/// As much of SQLite as a gallery needs, with its failures as our errors.
namespace topoprint::store {

class Statement {
 public:
  Statement(sqlite3* connection, std::string_view sql);

  /// Starts the statement anew with these parameters, which are copied.
  Statement& with(const auto&... values) {
    reset();
    int place = 0;
    (bind(++place, values), ...);
    return *this;
  }
  /// Whether there is another row.
  bool next();

  /// Of the current row. The bytes last until the next.
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::span<const std::uint8_t> bytes(int column) const;
  [[nodiscard]] std::string text(int column) const;

 private:
  void reset();
  void bind(int place, std::int64_t value);
  void bind(int place, std::string_view text);
  void bind(int place, std::span<const std::uint8_t> bytes);

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
 public:
  /// The file must exist. It waits for other processes' locks.
  explicit Database(const std::filesystem::path& path);

  void execute(const std::string& sql) const;
  [[nodiscard]] Statement prepare(std::string_view sql) const { return {connection_.get(), sql}; }
  /// The first value of a query's first row.
  [[nodiscard]] std::int64_t integer(std::string_view sql) const;

  void use_write_ahead_log() const;

  /// `work` sees one state of the file, whatever other processes write meanwhile.
  void reading(const std::function<void()>& work) const;
  /// All of `work`'s changes are made, or none.
  void writing(const std::function<void()>& work) const;

 private:
  void transaction(const char* begin, const std::function<void()>& work) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// Throws `corrupt_file` unless the condition holds.
void expect_sound_gallery(bool condition);

}  // namespace topoprint::store

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "study/identities.hpp"
#include "study/protocol.hpp"
#include "text/csv_reader.hpp"

namespace topoprint {

/// The columns that lists of pairs and of scores share.
struct PairColumns {
  CsvReader::Column a;
  CsvReader::Column b;
  CsvReader::Column genuine;

  static PairColumns in_header(const CsvReader& table);
};

/// "1", "true" or "genuine", and their opposites.
std::optional<bool> genuine_or_not(std::string_view text);
bool read_genuine(const CsvReader& table, CsvReader::Column column);

struct ListedPair {
  std::string a;
  std::string b;
  std::optional<bool> genuine;
  std::size_t line = 0;
};

/// Reads the columns "a", "b" and, if it is there, "genuine": see docs/inputs.md.
std::vector<ListedPair> parse_pairs(std::string_view csv);

/// For each of `files`, the lowest one that a chain of these genuine pairs joins it to.
std::vector<std::uint32_t> join_mates(std::size_t files, std::span<const FilePair> genuine);

struct PairedFiles {
  Reading reading;              ///< Of the files that are in some pair.
  std::vector<FilePair> pairs;  ///< Indices of the reading's files.
};

/// If the list says which pairs are genuine and the options name no identities, the list gives them.
PairedFiles read_pairs(std::span<const std::string> paths, std::span<const ListedPair> pairs,
                       const IdentityOptions& options);

}  // namespace topoprint

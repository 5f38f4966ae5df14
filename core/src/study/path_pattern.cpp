#include "study/path_pattern.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/file_names.hpp"

namespace topoprint {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kLongestPattern = 256;  // Bytes. It bounds the depth of the search.

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool continues_a_letter(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

struct PathPattern::Attempt {
  std::string_view text;
  std::vector<std::string_view> taken;  ///< By each token.
  std::vector<bool> tried;              ///< Each token at each place, so that no search is repeated.
};

PathPattern::PathPattern(std::string_view pattern) {
  require(pattern.size() <= kLongestPattern, "a pattern may be at most 256 bytes long");
  const auto take = [&](std::string_view word) {
    const bool found = pattern.starts_with(word);
    if (found) pattern.remove_prefix(word.size());
    return found;
  };
  takes_folder_ = take("{folder}/");
  while (!pattern.empty()) {
    const Kind kind = take("{id}")  ? Kind::identity
                      : take("{n}") ? Kind::number
                      : take("*")   ? Kind::any_text
                      : take("?")   ? Kind::any_letter
                                    : Kind::letter;
    tokens_.push_back({kind, kind == Kind::letter ? pattern.front() : '\0'});
    if (kind == Kind::letter) pattern.remove_prefix(1);
  }
  require(std::ranges::count(tokens_, '{', &Token::letter) == 0 &&
              (takes_folder_ || std::ranges::count(tokens_, Kind::identity, &Token::kind) > 0),
          "a pattern needs {id} or a leading {folder}/, and may have {n}, * and ?, as in '{id}_{n}' or "
          "'{folder}/*'");
}

/// Each token takes as much as it can, within one part of the path.
bool PathPattern::match(Attempt& attempt, std::size_t token, std::size_t at) const {
  const std::string_view text = attempt.text;
  if (token == tokens_.size()) return at == text.size();
  auto tried = attempt.tried[token * (text.size() + 1) + at];
  if (tried) return false;
  tried = true;
  const auto takes = [&](std::size_t end) {
    attempt.taken[token] = text.substr(at, end - at);
    return match(attempt, token + 1, end);
  };
  const auto [kind, letter] = tokens_[token];
  const std::size_t part_end = std::min(text.find('/', at), text.size());
  std::size_t end = at;
  switch (kind) {
    case Kind::letter:
      return at < text.size() && text[at] == letter && takes(at + 1);
    case Kind::any_letter:
      for (++end; end < part_end && continues_a_letter(text[end]);) ++end;
      return end <= part_end && takes(end);
    case Kind::number:
      // A wildcard before it may not keep the number's first digits.
      if (token > 0 && at > 0 && is_digit(text[at - 1]) && tokens_[token - 1].kind > Kind::any_letter)
        return false;
      while (end < part_end && is_digit(text[end])) ++end;
      return end > at && takes(end);
    default:
      for (end = part_end; end > at; --end) {
        if (takes(end)) return true;
      }
      return kind == Kind::any_text && takes(at);
  }
}

/// The pattern is laid over the end of the path.
std::optional<LabelledFile> PathPattern::label_as(const std::string& path, std::string_view text) const {
  std::size_t start = text.size() + 1;
  for (auto parts = std::ranges::count(tokens_, '/', &Token::letter); parts >= 0; --parts) {
    if (start == 0) return std::nullopt;
    const auto slash = text.substr(0, start - 1).rfind('/');
    start = slash == kNone ? 0 : slash + 1;
  }
  Attempt attempt{text, std::vector<std::string_view>(tokens_.size()),
                  std::vector<bool>(tokens_.size() * (text.size() + 1))};
  if (!match(attempt, 0, start)) return std::nullopt;

  LabelledFile file = label_file(path);
  file.identity = text.substr(0, takes_folder_ && start > 0 ? start - 1 : 0);
  char joint = '/';
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (tokens_[i].letter == '/') joint = '/';
    if (tokens_[i].kind == Kind::number) file.impression = whole_number(attempt.taken[i]).value_or(0);
    if (tokens_[i].kind != Kind::identity) continue;
    if (!file.identity.empty()) file.identity += joint;
    file.identity += attempt.taken[i];
    joint = '_';
  }
  return file.identity.empty() ? std::nullopt : std::optional(file);
}

std::optional<LabelledFile> PathPattern::label(const std::string& path) const {
  const std::string_view stem = split_path(path).stem;
  auto file = label_as(path, {path.data(), stem.data() + stem.size()});
  const bool gives_extension = std::ranges::count(tokens_, '.', &Token::letter) > 0;
  return file || !gives_extension ? file : label_as(path, path);
}

}  // namespace topoprint

#include "matching/search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "matching/search_rate.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kEntriesPerTask = 1024;

struct Ranked {
  std::size_t entry = 0;
  Comparison comparison;
  std::uint64_t checksum = 0;
};

struct Screened {
  std::vector<std::size_t> likest_first;
  std::size_t tries = 0;
};

Screened screen(const Specimen& probe, const SearchedEntries& entries, const Method& method,
                const Execution& execution) {
  std::vector<std::function<float(std::span<const std::uint8_t>)>> screens;
  for (const Features& capture : probe.captures) {
    if (capture.has(method.needs)) screens.push_back(method.screening->likeness_to(capture));
  }
  std::vector<float> likeness(entries.count);
  std::vector<std::size_t> tries((entries.count + kEntriesPerTask - 1) / kEntriesPerTask);
  parallel_for(tries.size(), execution, "Screening", [&](std::size_t task) {
    const std::size_t first = task * kEntriesPerTask;
    entries.visit_codes(first, std::min(entries.count, first + kEntriesPerTask),
                        [&](std::size_t entry, std::span<const std::uint8_t> codes) {
                          for (ByteReader in{codes}; !in.rest.empty(); tries[task] += screens.size()) {
                            const auto code = in.take(in.get<std::uint16_t>());
                            for (const auto& one : screens)
                              likeness[entry] = std::max(likeness[entry], one(code));
                          }
                        });
  });
  Screened screened{std::vector<std::size_t>(entries.count), std::reduce(tries.begin(), tries.end())};
  std::iota(screened.likest_first.begin(), screened.likest_first.end(), 0);
  std::ranges::stable_sort(screened.likest_first, std::greater(), [&](std::size_t i) { return likeness[i]; });
  return screened;
}

/// The likest entries: as many as the method asks for, and more until they hold enough subjects.
std::vector<Ranked> shortlist(const std::vector<std::size_t>& likest_first, const SearchedEntries& entries,
                              std::size_t size, std::size_t top) {
  std::vector<Ranked> kept;
  std::set<std::string> subjects;
  for (const std::size_t entry : likest_first) {
    if (kept.size() >= size && subjects.size() >= top) break;
    kept.push_back({.entry = entry});
    if (subjects.size() < top) subjects.insert(entries.subject(entry));
  }
  return kept;
}

/// Puts the most alike first. Ties go by content.
void compare_in_full(std::vector<Ranked>& ranked, const Specimen& probe, const SearchedEntries& entries,
                     const Judge& judge, const Execution& execution) {
  parallel_for(ranked.size(), execution, "Comparing", [&](std::size_t i) {
    const Specimen entry = judge.prepare(entries.load(ranked[i].entry));
    ranked[i].comparison = judge.compare(probe, entry);
    ranked[i].checksum = entry.checksum;
  });
  std::ranges::stable_sort(ranked, {},
                           [](const Ranked& one) { return std::pair(-one.comparison.score, one.checksum); });
}

/// The scores of the likest entries but those of the best subject, who may be the probe's owner.
std::vector<double> rival_scores(const std::vector<Ranked>& ranked, const SearchedEntries& entries) {
  const std::string best = entries.subject(ranked.front().entry);
  std::vector<double> scores;
  for (const Ranked& one : ranked) {
    if (scores.size() == SearchRate::kMostRivals) break;
    if (entries.subject(one.entry) != best) scores.push_back(one.comparison.score);
  }
  return scores;
}

}  // namespace

Bytes index_code(const Method& method, const Specimen& specimen) {
  ByteWriter out;
  for (const Features& capture : specimen.captures) {
    if (method.screening == nullptr || !capture.has(method.needs)) continue;
    const Bytes code = method.screening->encode(capture);
    out.put(static_cast<std::uint16_t>(code.size()));
    out.append(code);
  }
  out.bytes.shrink_to_fit();
  return std::move(out.bytes);
}

void check_room_in_gallery(std::size_t entries) {
  if (entries < limits::kGalleryEntries) return;
  throw Error(ErrorCode::limit_exceeded,
              "a gallery may hold at most " + std::to_string(limits::kGalleryEntries) + " templates");
}

std::vector<Candidate> search_entries(const Template& probe, const SearchedEntries& entries,
                                      const Method& method, const Matcher& matcher,
                                      const SearchOptions& options, const Execution& execution) {
  require(options.top >= 1, "top must be at least 1");
  const Judge judge(method, matcher.options().model.data());
  if (const auto fmr = options.fmr ? options.fmr : matcher.options().fmr) judge.check_fmr(*fmr);
  const Specimen sought = judge.prepare(probe);
  if (entries.count == 0) return {};

  std::vector<Ranked> ranked;
  std::size_t tries = 0;
  if (method.screening != nullptr && !options.exhaustive) {
    const Screened screened = screen(sought, entries, method, execution);
    ranked = shortlist(screened.likest_first, entries, method.screening->shortlist_size(entries.count),
                       options.top);
    compare_in_full(ranked, sought, entries, judge, execution);
    tries = screened.tries;
  } else {
    for (std::size_t entry = 0; entry < entries.count; ++entry) ranked.push_back({.entry = entry});
    compare_in_full(ranked, sought, entries, judge, execution);
    for (const Ranked& one : ranked) tries += one.comparison.tries;
  }

  const double by_default = default_fmr(judge.calibration(), ranked.front().comparison.tries);
  const double as_verify = rate_in_gallery(matcher.options().fmr.value_or(by_default), entries.count);
  const double accepted = options.fmr.value_or(std::min(as_verify, std::max(kDefaultSearchFmr, by_default)));
  const SearchRate rate(judge, tries, accepted, rival_scores(ranked, entries));
  std::vector<Candidate> candidates;
  std::set<std::string> listed;
  for (const auto& [entry, comparison, checksum] : ranked) {
    if (candidates.size() == options.top) break;
    const auto [subject, is_new] = listed.insert(entries.subject(entry));
    if (!is_new) continue;
    candidates.push_back({*subject, entry, judge.verdict(comparison, rate.of(comparison.score), accepted)});
    candidates.back().verdict.tries = tries;
  }
  return candidates;
}

}  // namespace topoprint

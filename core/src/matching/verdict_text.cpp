#include "matching/verdict_text.hpp"

#include "text/json.hpp"
#include "text/table.hpp"

namespace topoprint {
namespace {

std::string rate_text(double rate) { return significant(100 * rate, rate > 0.99 ? 3 : 2) + "%"; }

std::string fmr_text(const Verdict& verdict) {
  return (verdict.at_floor ? "below " : "") + rate_text(verdict.fmr);
}

Json with_verdict(Json json, const Verdict& verdict) {
  json.update({{"score", verdict.score},
               {"fmr", verdict.fmr},
               {"match", verdict.match},
               {"at_floor", verdict.at_floor},
               {"threshold", verdict.threshold}});
  return json;
}

}  // namespace

std::string verdict_text(const Method& method, const Verdict& verdict) {
  return std::string(verdict.match ? "Match" : "No match") + " (" + std::string(method.name) + " score " +
         significant(verdict.score, 4) + ")\nEstimated false match rate: " + fmr_text(verdict) +
         ". A match needs " + rate_text(verdict.threshold) + " or less.\n" +
         (verdict.check_resolution ? "The ridge spacings differ. If the resolution differs too, bring both "
                                     "prints to one dpi or use vortex.\n"
                                   : "");
}

std::string verdict_json(const Method& method, const Verdict& verdict) {
  return to_line(
      with_verdict({{"method", method.name}, {"check_resolution", verdict.check_resolution}}, verdict));
}

std::string candidates_text(const Method& method, std::span<const Candidate> candidates,
                            std::span<const std::string> names) {
  const Verdict& best = candidates.front().verdict;
  Table table{.title = best.match ? "Match: " + names[candidates.front().index] : "No candidate",
              .header = {"File", std::string(method.name) + " score", "False match rate", "Match"}};
  for (const auto& [index, verdict] : candidates) {
    table.rows.push_back(
        {names[index], significant(verdict.score, 4), fmr_text(verdict), verdict.match ? "yes" : "no"});
  }
  return table_text(table) + "Rates are for the whole search. A match needs " + rate_text(best.threshold) +
         " or less.\n" +
         (best.at_floor && !best.match
              ? "The calibration supports no rate that low for a gallery this large; accept a higher one.\n"
              : "");
}

std::string candidates_json(const Method& method, std::span<const Candidate> candidates,
                            std::span<const std::string> names, std::span<const Failure> failures) {
  Json json{{"method", method.name}, {"candidates", Json::array()}, {"failures", Json::array()}};
  for (const auto& [index, verdict] : candidates)
    json["candidates"].push_back(with_verdict({{"file", names[index]}}, verdict));
  for (const auto& [file, cause] : failures) json["failures"].push_back({{"file", file}, {"cause", cause}});
  return to_line(json);
}

}  // namespace topoprint

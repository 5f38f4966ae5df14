#include "matching/verdict_text.hpp"

#include <algorithm>

#include "text/table.hpp"

namespace topoprint {
namespace {

std::string rate_text(double rate) { return significant(100 * rate, rate > 0.99 ? 3 : 2) + "%"; }

std::string fmr_text(const Verdict& verdict) {
  return (verdict.at_floor ? "below " : "") + rate_text(verdict.fmr);
}

std::string caveats_of(const Verdict& verdict) {
  return (verdict.reason.empty() ? "" : std::string(verdict.reason) + "\n") +
         (verdict.simulated
              ? "For a photo of a finger, this rate comes from simulation, not from real photos.\n"
              : "");
}

/// Says which finger it was, of an image that holds several.
std::string finger_text(const std::string& side, const std::vector<Capture>& captures, std::size_t index) {
  const auto fingers = std::ranges::count(captures, false, &Capture::mirrored);
  if (fingers == 1) return "";
  const Capture& best = captures[index];
  const auto from_left = std::ranges::count_if(
      captures, [&](const Capture& other) { return !other.mirrored && other.corner.x < best.corner.x; });
  return "In the " + side + " image it is finger " + std::to_string(from_left + 1) + " of " +
         std::to_string(fingers) + " from the left, about x " +
         std::to_string(best.corner.x + best.width / 2) + ", y " +
         std::to_string(best.corner.y + best.height / 2) + ".\n";
}

Json capture_json(const std::vector<Capture>& captures, std::size_t index) {
  const Capture& capture = captures[index];
  return {{"index", index},
          {"of", captures.size()},
          {"kind", name_in(kCaptureKinds, capture.kind)},
          {"mirrored", capture.mirrored},
          {"x", capture.corner.x},
          {"y", capture.corner.y},
          {"width", capture.width},
          {"height", capture.height}};
}

Json with_verdict(Json json, const Verdict& verdict) {
  json.update({{"score", verdict.score},
               {"fmr", verdict.fmr},
               {"match", verdict.match},
               {"decision", name_in(kDecisions, verdict.decision)},
               {"reason", verdict.reason},
               {"at_floor", verdict.at_floor},
               {"threshold", verdict.accepted_fmr},
               {"tries", verdict.tries},
               {"simulated", verdict.simulated}});
  return json;
}

}  // namespace

std::string verdict_text(const Verdict& verdict, const std::vector<Capture>& a,
                         const std::vector<Capture>& b) {
  const std::string answer = verdict.match ? "Match" : verdict.reason.empty() ? "No match" : "Inconclusive";
  return answer + " (" + std::string(verdict.method) + " score " + significant(verdict.score, 4) +
         ")\nEstimated false match rate: " + fmr_text(verdict) +
         (verdict.tries > 1 ? ", over " + std::to_string(verdict.tries) + " tries" : "") +
         ". A match needs " + rate_text(verdict.accepted_fmr) + " or less.\n" +
         (verdict.match
              ? finger_text("first", a, verdict.capture_a) + finger_text("second", b, verdict.capture_b)
              : "") +
         caveats_of(verdict);
}

Json verdict_json(const Verdict& verdict, const std::vector<Capture>& a, const std::vector<Capture>& b) {
  Json json =
      with_verdict({{"method", verdict.method}, {"check_resolution", verdict.check_resolution}}, verdict);
  json["captures"] = {capture_json(a, verdict.capture_a), capture_json(b, verdict.capture_b)};
  return json;
}

std::string candidates_text(std::span<const Candidate> candidates, std::span<const std::string> files) {
  const Verdict& best = candidates.front().verdict;
  Table table{
      .title = best.match            ? "Match: " + files.front()
               : best.reason.empty() ? "No candidate"
                                     : "Inconclusive",
      .header = {"File", "Subject", std::string(best.method) + " score", "False match rate", "Decision"}};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Verdict& verdict = candidates[i].verdict;
    table.rows.push_back({files[i], candidates[i].subject, significant(verdict.score, 4), fmr_text(verdict),
                          std::string(name_in(kDecisions, verdict.decision))});
  }
  return table_text(table) + "Rates are for the whole search. A match needs " + rate_text(best.accepted_fmr) +
         " or less.\n" + caveats_of(best);
}

Json candidates_json(std::span<const Candidate> candidates, std::span<const std::string> files) {
  const Verdict& best = candidates.front().verdict;
  Json json{{"method", best.method}, {"decision", name_in(kDecisions, best.decision)}};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    json["candidates"].push_back(
        with_verdict({{"file", files[i]}, {"subject", candidates[i].subject}}, candidates[i].verdict));
  }
  return json;
}

}  // namespace topoprint

#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/json.hpp"
#include "topoprint/matching/gallery.hpp"

/// Verdicts in words, and as the JSON of docs/cli.md.
namespace topoprint {

/// The captures are those of the two templates.
std::string verdict_text(const Verdict& verdict, const std::vector<Capture>& a,
                         const std::vector<Capture>& b);
Json verdict_json(const Verdict& verdict, const std::vector<Capture>& a, const std::vector<Capture>& b);

/// `files` names the image of each candidate.
std::string candidates_text(std::span<const Candidate> candidates, std::span<const std::string> files);
Json candidates_json(std::span<const Candidate> candidates, std::span<const std::string> files);

}  // namespace topoprint

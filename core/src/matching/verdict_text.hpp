#pragma once

#include <span>
#include <string>

#include "matching/verify.hpp"
#include "study/benchmark.hpp"

namespace topoprint {

std::string verdict_text(const Method& method, const Verdict& verdict);
std::string verdict_json(const Method& method, const Verdict& verdict);

/// `names` are those of the gallery's files.
std::string candidates_text(const Method& method, std::span<const Candidate> candidates,
                            std::span<const std::string> names);
std::string candidates_json(const Method& method, std::span<const Candidate> candidates,
                            std::span<const std::string> names, std::span<const Failure> failures);

}  // namespace topoprint

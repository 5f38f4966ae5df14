#include "topoprint/matching/matcher.hpp"

#include <tuple>

#include "fingerprint/resolution.hpp"
#include "matching/extraction.hpp"
#include "matching/judge.hpp"

namespace topoprint {

Matcher::Matcher(MatcherOptions options) : options_(std::move(options)) {
  check_dpi(options_.dpi);
  if (!options_.method.empty()) std::ignore = find_method(options_.method);
}

Template Matcher::extract(const Image& image) const { return template_of(to_gray(image), *this); }

Verdict Matcher::verify(const Template& a, const Template& b) const {
  if (&modality_of(a) != &modality_of(b)) {
    throw Error(ErrorCode::invalid_argument, "the first shows " + std::string(modality_of(a).noun) +
                                                 " and the second " + std::string(modality_of(b).noun) +
                                                 "; give two fingers or two eyes");
  }
  const Judge judge(method_for(a, *this), options_.model.data());
  if (options_.fmr) judge.check_fmr(*options_.fmr);
  const Comparison comparison = judge.compare(judge.prepare(a), judge.prepare(b));
  return judge.verdict(comparison, judge.rate_of(comparison.score, comparison.tries),
                       options_.fmr.value_or(default_fmr(judge.calibration(), comparison.tries)));
}

Quality Matcher::quality(const Template& found) const {
  const Modality& modality = modality_of(found);
  const ModelData& model = options_.model.data();
  return modality.assess(Judge(default_method(modality), model).prepare(found).captures.front(), model);
}

}  // namespace topoprint

#include "matching/verify.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "fingerprint/vortex/screen.hpp"
#include "matching/scoring.hpp"

namespace topoprint {
namespace {

MethodList usable_on_pairs(const Method& method) {
  require(method.group != MethodGroup::control,
          "the controls run only in a benchmark, under the folds protocol");
  return {&method};
}

/// Scores single pairs by one method of a model.
class PairJudge {
 public:
  PairJudge(const Method& method, const Model& model)
      : method_(method),
        scorer_(usable_on_pairs(method)),
        parameters_(scorer_.parameters_in(model)),
        calibration_(model.fitted(method.name).calibration) {}

  void require_features(const Features& features) const {
    if (features.has(method_.needs)) return;
    throw Error(ErrorCode::invalid_argument,
                "these features were not extracted for " + std::string(method_.name));
  }

  [[nodiscard]] double score(const Features& a, const Features& b) const {
    require_features(a);
    require_features(b);
    std::vector<float> measured(scorer_.width());
    scorer_.measure(a, b, measured.data());
    const std::array subjects{Subject{&a}, Subject{&b}};
    const std::array pairs{Pair{0, 1, measured.data()}};
    const double score = scorer_.score(parameters_, subjects, pairs).at(&method_).front();
    if (!std::isfinite(score)) throw Error(ErrorCode::bad_model, "the model's weights give no finite score");
    return score;
  }

  [[nodiscard]] double threshold(std::optional<double> fmr, std::size_t gallery_size) const {
    if (!fmr) {
      const double for_pair = default_fmr(calibration_);
      return std::min(rate_in_gallery(for_pair, gallery_size), std::max(kDefaultSearchFmr, for_pair));
    }
    const double lowest = rate_in_gallery(calibration_.floor(), gallery_size);
    if (*fmr >= lowest && *fmr < 1) return *fmr;
    throw Error(ErrorCode::invalid_argument, "fmr must be a fraction below 1 and at least " +
                                                 significant(lowest, 3) +
                                                 ", the lowest that the calibration supports here");
  }

  [[nodiscard]] Verdict verdict(double score, double threshold, std::size_t gallery_size) const {
    const double for_pair = calibration_.rate_of(score);
    const double fmr = rate_in_gallery(for_pair, gallery_size);
    return {.score = score,
            .fmr = fmr,
            .at_floor = for_pair <= calibration_.floor(),
            .threshold = threshold,
            .match = fmr <= threshold};
  }

 private:
  const Method& method_;
  Scorer scorer_;
  Scorer::ParametersByMethod parameters_;
  const Calibration& calibration_;
};

bool spacings_differ(const Features& a, const Features& b) {
  constexpr double kBeyondPressure = 1.15;  // Impressions of one finger seldom differ by this factor.
  if (!a.has(feature::kVortex) || !b.has(feature::kVortex)) return false;
  const double ratio = (a.vortex.period / a.vortex.dpi) / (b.vortex.period / b.vortex.dpi);
  return std::max(ratio, 1 / ratio) > kBeyondPressure;
}

struct Ranked {
  std::size_t index = 0;
  double likeness = kFailedScore;
  std::uint64_t checksum = 0;
};

/// Rates each entry, drops those with no features, and puts the most alike first. Ties go by content.
void rank(std::vector<Ranked>& entries, const GallerySource& gallery, const Execution& execution,
          std::string_view stage, const std::function<double(const Features&)>& likeness) {
  parallel_for(entries.size(), execution, stage, [&](std::size_t i) {
    const auto features = gallery(entries[i].index);
    entries[i].likeness = features ? likeness(*features) : kFailedScore;
    entries[i].checksum = features ? features->checksum : 0;
  });
  std::erase_if(entries, [](const Ranked& entry) { return entry.likeness == kFailedScore; });
  std::ranges::stable_sort(entries, {},
                           [](const Ranked& entry) { return std::pair(-entry.likeness, entry.checksum); });
}

}  // namespace

Verdict verify(const Features& a, const Features& b, const Method& method, const Model& model,
               std::optional<double> fmr) {
  const PairJudge judge(method, model);
  const double threshold = judge.threshold(fmr, 1);
  Verdict verdict = judge.verdict(judge.score(a, b), threshold, 1);
  verdict.check_resolution =
      !verdict.match && (method.needs & feature::kVortex) == 0 && spacings_differ(a, b);
  return verdict;
}

bool is_screened(const Method& method) { return (method.needs & feature::kVortex) != 0; }

std::vector<Candidate> identify(const Features& probe, std::size_t gallery_size, const GallerySource& gallery,
                                const Method& method, const Model& model, const IdentifyOptions& options,
                                const Execution& execution) {
  require(options.top >= 1, "top must be at least 1");
  if (gallery_size > limits::kGalleryImages) {
    throw Error(ErrorCode::limit_exceeded,
                "a gallery may hold at most " + std::to_string(limits::kGalleryImages) + " images");
  }
  const PairJudge judge(method, model);
  judge.require_features(probe);
  std::ignore = judge.threshold(options.fmr, 1);  // Refuses a nonsense rate before the work.
  std::vector<Ranked> entries(gallery_size);
  for (std::size_t i = 0; i < gallery_size; ++i) entries[i].index = i;

  std::optional<std::size_t> screened;
  if (is_screened(method) && !options.exhaustive) {
    rank(entries, gallery, execution, "Screening", [&](const Features& candidate) {
      judge.require_features(candidate);
      return screen_vortex_prints(probe.vortex, candidate.vortex);
    });
    screened = entries.size();
    entries.resize(std::min(entries.size(), std::max(options.top, vortex_shortlist_size(entries.size()))));
  }
  rank(entries, gallery, execution, "Comparing",
       [&](const Features& candidate) { return judge.score(probe, candidate); });
  if (entries.empty()) return {};

  const std::size_t searched = screened.value_or(entries.size());
  const double threshold = judge.threshold(options.fmr, searched);
  entries.resize(std::min(entries.size(), options.top));
  std::vector<Candidate> candidates;
  candidates.reserve(entries.size());
  for (const Ranked& entry : entries)
    candidates.push_back({entry.index, judge.verdict(entry.likeness, threshold, searched)});
  return candidates;
}

}  // namespace topoprint

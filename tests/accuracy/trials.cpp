#include "trials.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace topoprint::test {
namespace {

/// Of one set: every impression of fingers spread evenly over it, up to about this many images, and a sample
/// of their impostor pairs.
constexpr std::size_t kMostImages = 256;
constexpr std::size_t kMostImpostors = 10'000;

const Method& vortex() { return find_method("vortex"); }

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  impostors += other.impostors;
  false_at_default += other.false_at_default;
  false_at_1e3 += other.false_at_1e3;
  owners += other.owners;
  accepted += other.accepted;
  return *this;
}

Trials::Trials(const Dataset& set, const ModelData& model)
    : model_(model), judge_(vortex(), model), stranger_(pixels_of(set.images(0))) {
  const std::size_t stride = std::max<std::size_t>(1, set.files.size() / kMostImages);
  std::vector<std::size_t> fingers;
  for (std::size_t file = 1, finger = 0; file < set.files.size(); ++file) {
    if (set.files[file].identity != set.files[file - 1].identity) ++finger;
    if (finger == 0 || finger % stride != 0) continue;
    images_.push_back(pixels_of(set.images(file)));
    fingers.push_back(finger);
  }
  clean_ = extract([](const GrayImage& print, const GrayImage&, Random&) { return print; });

  std::vector<Trial> impostors;
  for (std::size_t a = 0; a < images_.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      // Where only the first of a pair is spoilt, each image should be that one about as often.
      const Trial trial =
          (a + b) % 2 == 0 ? Trial{a, b, fingers[a] == fingers[b]} : Trial{b, a, fingers[a] == fingers[b]};
      (trial.genuine ? trials_ : impostors).push_back(trial);
    }
  }
  for (Trial& trial : trials_)
    trial.accepted_clean = rate_of(clean_[trial.a], clean_[trial.b]) <= kDefaultFmr;
  for (const std::size_t chosen : Random(1).sample(impostors.size(), kMostImpostors))
    trials_.push_back(impostors[chosen]);
}

Trials::Specimens Trials::extract(const Spoil& spoil) const {
  Specimens specimens(images_.size());
  parallel_for(images_.size(), {}, "Extracting", [&](std::size_t i) {
    Random random(1, i);
    const Sample sample = extract_sample(spoil(images_[i], stranger_, random), {&vortex()}, model_);
    if (sample.found && sample.failures.empty()) specimens[i] = judge_.prepare(*sample.found);
  });
  return specimens;
}

double Trials::rate_of(const std::optional<Specimen>& a, const std::optional<Specimen>& b) const {
  if (!a || !b) return 1;
  const Comparison comparison = judge_.compare(*a, *b);
  return judge_.rate_of(comparison.score, comparison.tries).fmr;
}

Tally Trials::run(const Condition& condition) const {
  const Specimens spoilt = extract(condition.first);
  Tally tally;
  for (const Trial& trial : trials_) {
    if (trial.genuine && condition.is_overlay && !trial.accepted_clean) continue;
    const auto& second = (condition.both ? spoilt : clean_)[trial.b];
    const double rate = rate_of(spoilt[trial.a], second);
    if (trial.genuine) {
      tally += {.owners = 1, .accepted = rate <= kDefaultFmr ? 1U : 0U};
    } else if (spoilt[trial.a] && second) {
      tally += {.impostors = 1,
                .false_at_default = rate <= kDefaultFmr ? 1U : 0U,
                .false_at_1e3 = rate <= 1e-3 ? 1U : 0U};
    }
  }
  return tally;
}

}  // namespace topoprint::test

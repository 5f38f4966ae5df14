#include "store/enrolment.hpp"

#include <mutex>
#include <thread>

#include "base/parallel.hpp"

namespace topoprint {
namespace {

/// A thread's share of one transaction: about a tenth of a second of prints, against a few milliseconds to
/// commit.
constexpr std::size_t kImagesPerThread = 32;

/// Neither an entry nor a refusal, if the image is already there.
struct Outcome {
  std::optional<NewEntry> entry;
  std::optional<Error> refusal;
};

std::optional<Error> clash_with_another(const GalleryFile& gallery, const NewEntry& entry,
                                        SearchOptions options, unsigned threads) {
  options.top = 2;
  for (const Candidate& found : gallery.search(entry.impression, options, {.threads = threads}).candidates) {
    if (found.verdict.match && found.subject != entry.subject)
      return Error(ErrorCode::invalid_argument, "it matches another subject, '" + found.subject + "'");
  }
  return std::nullopt;
}

/// The gallery's own faults end the run, so they are not caught with the image's.
Outcome examine(const GalleryFile& gallery, std::mutex& gallery_mutex, const Applicant& applicant,
                const std::function<Input()>& read) {
  Outcome outcome;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::bad_model) throw;
      outcome.refusal = error;
    }
  };
  Input input;
  attempt([&] { input = read(); });
  if (outcome.refusal) return outcome;
  const std::uint64_t checksum = checksum_of(input);
  if (const std::scoped_lock lock(gallery_mutex); gallery.holds(applicant.subject, checksum)) return outcome;
  attempt([&] {
    outcome.entry =
        gallery.entry_for(applicant.subject, applicant.file, template_of(input, gallery.matcher()));
  });
  return outcome;
}

}  // namespace

Enrolment enrol(GalleryFile& gallery, std::span<const Applicant> applicants,
                const std::function<Input(std::size_t applicant)>& read, const EnrolmentOptions& options,
                const Execution& execution) {
  gallery.at_once([] {});  // Refuses a file that cannot be written, before the work.
  const unsigned threads =
      execution.threads != 0 ? execution.threads : std::max(1U, std::thread::hardware_concurrency());
  Enrolment enrolment;
  std::mutex gallery_mutex;
  for (std::size_t first = 0; first < applicants.size(); first += kImagesPerThread * threads) {
    std::vector<Outcome> outcomes(std::min(kImagesPerThread * threads, applicants.size() - first));
    Execution batch = execution;
    if (execution.progress) {
      batch.progress = [&](std::string_view stage, std::size_t done, std::size_t) {
        execution.progress(stage, first + done, applicants.size());
      };
    }
    parallel_for(outcomes.size(), batch, "Enrolling", [&](std::size_t i) {
      outcomes[i] = examine(gallery, gallery_mutex, applicants[first + i], [&] { return read(first + i); });
    });
    gallery.at_once([&] {
      for (auto& [entry, refusal] : outcomes) {
        if (entry && options.unique) refusal = clash_with_another(gallery, *entry, *options.unique, threads);
        ++(refusal                        ? enrolment.refused
           : entry && gallery.add(*entry) ? enrolment.added
                                          : enrolment.already_there);
      }
    });
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (outcomes[i].refusal && options.refused)
        options.refused(applicants[first + i], *outcomes[i].refusal);
    }
  }
  return enrolment;
}

}  // namespace topoprint

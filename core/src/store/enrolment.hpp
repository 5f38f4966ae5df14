#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "matching/extraction.hpp"
#include "store/gallery_file.hpp"

namespace topoprint {

struct Applicant {
  std::string subject;
  std::string file;
};

struct EnrolmentOptions {
  /// Searches for each image first, and refuses one that matches another subject.
  std::optional<SearchOptions> unique;
  /// Told of each image that is refused, in order, as the work goes on.
  std::function<void(const Applicant& applicant, const Error& cause)> refused;
};

struct Enrolment {
  std::size_t added = 0;
  std::size_t already_there = 0;
  std::size_t refused = 0;
};

/// Writes a few entries at a time, so a run that is cut short can be run again to finish the job.
/// `read` is called from several threads. An Error that it throws refuses that image.
Enrolment enrol(GalleryFile& gallery, std::span<const Applicant> applicants,
                const std::function<Input(std::size_t applicant)>& read, const EnrolmentOptions& options = {},
                const Execution& execution = {});

}  // namespace topoprint

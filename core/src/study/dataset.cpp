#include "study/dataset.hpp"

#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "base/parallel.hpp"

namespace topoprint {

void check_dataset_size(std::size_t images) {
  if (images <= limits::kBenchmarkImages) return;
  throw Error(ErrorCode::limit_exceeded,
              "a benchmark takes at most " + std::to_string(limits::kBenchmarkImages) + " images");
}

std::optional<Error> failure_of(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::bad_model || error.code() == ErrorCode::cancelled) throw;
    return error;
  }
}

std::vector<std::optional<Error>> load_each(std::size_t files, const ImageSource& images,
                                            const Execution& execution,
                                            const std::function<void(std::size_t file, const Input&)>& use) {
  std::vector<std::optional<Error>> errors(files);
  parallel_for(files, execution, "Extracting",
               [&](std::size_t file) { errors[file] = failure_of([&] { use(file, images(file)); }); });
  return errors;
}

const GrayImage& pixels_of(const Input& input) {
  require(std::holds_alternative<GrayImage>(input), "this needs the image itself, not its template");
  return std::get<GrayImage>(input);
}

std::vector<std::vector<std::size_t>> find_duplicates(std::span<const std::uint64_t> checksums) {
  std::map<std::uint64_t, std::vector<std::size_t>> files;
  for (std::size_t file = 0; file < checksums.size(); ++file) files[checksums[file]].push_back(file);
  std::vector<std::vector<std::size_t>> groups;
  for (auto& [checksum, group] : files) {
    if (checksum != 0 && group.size() > 1) groups.push_back(std::move(group));
  }
  std::ranges::sort(groups);
  return groups;
}

std::vector<std::string> names_of(std::span<const LabelledFile> files, std::span<const std::size_t> some) {
  std::vector<std::string> names(some.size());
  std::ranges::transform(some, names.begin(), [&](std::size_t file) { return files[file].name; });
  return names;
}

const Modality& modality_of(std::size_t files, const ImageSource& images) {
  constexpr std::size_t kVoters = 7;
  std::vector<const Modality*> votes(std::min(files, kVoters));
  load_each(
      votes.size(), [&](std::size_t voter) { return images(voter * files / votes.size()); }, {.threads = 1},
      [&](std::size_t voter, const Input& input) { votes[voter] = &modality_of(input); });
  std::erase(votes, nullptr);
  if (votes.empty()) return finger_modality();
  return *std::ranges::max(votes, {}, [&](const Modality* one) { return std::ranges::count(votes, one); });
}

}  // namespace topoprint

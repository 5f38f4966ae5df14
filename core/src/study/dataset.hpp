#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "matching/extraction.hpp"
#include "topoprint/base/execution.hpp"

/// Labelled images, for the benchmarks of prints and of irises alike.
namespace topoprint {

struct LabelledFile {
  std::string name;
  std::string identity;          ///< The finger or eye.
  std::uint64_t impression = 0;  ///< An identity's lowest is its first.
};

/// Reads a file, from any thread. An Error that it throws counts as that image's failure.
using ImageSource = std::function<Input(std::size_t file)>;

struct Dataset {
  std::string name;
  std::vector<LabelledFile> files;
  ImageSource images;
};

/// Throws `limit_exceeded` for more images than a benchmark takes.
void check_dataset_size(std::size_t images);

/// The error that the work on one image throws. One that is no fault of the image, such as a bad model, is
/// thrown on.
std::optional<Error> failure_of(const std::function<void()>& work);

/// Reads each file once and hands it to `use`. Returns the `failure_of` each.
std::vector<std::optional<Error>> load_each(std::size_t files, const ImageSource& images,
                                            const Execution& execution,
                                            const std::function<void(std::size_t file, const Input&)>& use);

/// For work that needs the pixels. Refuses a template.
const GrayImage& pixels_of(const Input& input);

/// Groups of files with the same pixels, from each file's checksum. One that was not read has 0.
std::vector<std::vector<std::size_t>> find_duplicates(std::span<const std::uint64_t> checksums);

std::vector<std::string> names_of(std::span<const LabelledFile> files, std::span<const std::size_t> some);

/// What most of a few images, spread over the set, show. Fingers, if none can be read.
const Modality& modality_of(std::size_t files, const ImageSource& images);

}  // namespace topoprint

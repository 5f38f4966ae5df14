#pragma once

#include <cstddef>

/// Input beyond these is refused with `limit_exceeded` before memory is taken. See docs/inputs.md.
namespace topoprint::limits {

inline constexpr std::size_t kPixels = std::size_t{64} << 20;
/// 512³, or 256³ in WebAssembly, whose memory ends at 2 GB.
inline constexpr std::size_t kVoxels = std::size_t{sizeof(void*) == 8 ? 128 : 16} << 20;
inline constexpr std::size_t kFileBytes = std::size_t{512} << 20;
inline constexpr std::size_t kTextFileBytes = std::size_t{32} << 20;  ///< Models and folds.
inline constexpr std::size_t kBenchmarkImages = 5'000;
inline constexpr std::size_t kFolderImages = 1'000'000;
inline constexpr std::size_t kGalleryEntries = 1'000'000;
inline constexpr std::size_t kAnchors = 1'024;
inline constexpr std::size_t kIrisGridCells = 4'096;
inline constexpr std::size_t kVectorLength = std::size_t{1} << 20;  ///< Samples in a curve, bins in an image.
inline constexpr std::size_t kDistancePoints = 1'000'000;           ///< In each diagram of a distance.
inline constexpr std::size_t kExactWassersteinPoints = 50'000;      ///< Distinct ones, in each diagram.

}  // namespace topoprint::limits

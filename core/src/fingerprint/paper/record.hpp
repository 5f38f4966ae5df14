#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "base/bytes.hpp"
#include "fingerprint/paper/features.hpp"

namespace topoprint {

/// The `paper` part of a template: all that the paper's features follow from.
struct PaperRecord {
  Mask ridge_map;
  std::vector<Pixel> anchors;  ///< Empty if they are drawn from the ridge map.
  float ridge_spacing = 0;     ///< In inches, at the resolution that was assumed; 0 if it was not measured.
};

/// The layout is in docs/templates.md.
Bytes paper_record_bytes(const PaperRecord& record);
PaperRecord read_paper_record(std::span<const std::uint8_t> bytes);

/// What the paper's methods compare.
class PaperFeatures {
 public:
  /// `record` is the stored form of what the stages were traced from.
  PaperFeatures(const PaperStages& stages, Bytes record, float spacing);

  float ridge_spacing;
  std::vector<float> distance_50;
  std::vector<float> betti;
  std::vector<float> persistence_image;
  std::array<std::vector<float>, 4> topolr;  ///< By `TopoLrVariant`.
  LpotFeatures lpot;

  /// Five times the size of the rest together, so it is made only when it is asked for.
  [[nodiscard]] const std::vector<float>& distance_150() const;

 private:
  Bytes record_;
  mutable std::once_flag made_150_;
  mutable std::vector<float> distance_150_;
};

}  // namespace topoprint

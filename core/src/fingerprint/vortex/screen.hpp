#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

/// The index of a gallery of prints. See "Searching" in docs/templates.md.
///
/// A print's code names, for each vortex, the flow at fixed points around it and the places of its
/// neighbours. A probe becomes a table with a row for every such name, and a lane for each of its own
/// vortices. Adding up a vortex's rows then compares it with all the probe's at once.
namespace topoprint {

inline constexpr int kVortexCodeRevision = 1;

Bytes vortex_code(const VortexPrint& print);

class VortexProbe {
 public:
  static constexpr std::size_t kLanes = 64;
  struct alignas(kLanes) Row {
    std::array<std::int8_t, kLanes> lanes{};
  };
  /// Places and unit directions, by lane.
  struct Frames {
    std::array<float, kLanes> x{}, y{}, cosine{}, sine{};
  };

  explicit VortexProbe(const VortexPrint& print);

  /// 0 or more. It only serves to choose which candidates to compare in full.
  [[nodiscard]] float likeness(std::span<const std::uint8_t> code) const;

 private:
  std::vector<Row> table_;
  Frames frames_;
};

/// How many of the likest candidates to compare in full.
std::size_t vortex_shortlist_size(std::size_t gallery_size);

}  // namespace topoprint

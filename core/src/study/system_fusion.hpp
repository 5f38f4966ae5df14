#pragma once

#include "study/systems.hpp"

namespace topoprint {

/// The fingerprint paper's fusion, on the pairs that both systems have. Each pair is scored by a fit that saw
/// neither of its identities. Each fold's "weight" figure is the first system's, averaged over its pairs.
System fuse(const System& first, const System& second, std::uint64_t seed);

}  // namespace topoprint

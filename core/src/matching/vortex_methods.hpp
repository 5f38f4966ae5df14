#pragma once

#include <vector>

#include "matching/methods.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

/// The rows of the table of methods that compare vortices.
namespace topoprint {

extern const Extractor kVortexExtractor;

Part vortex_part(VortexPrint print);

inline const VortexPrint& vortex_print(const Features& features) {
  return features.of<VortexPrint>(kVortexExtractor);
}

Method vortex_method();
std::vector<Method> vortex_ablations();

}  // namespace topoprint

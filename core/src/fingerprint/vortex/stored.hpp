#pragma once

#include "base/bytes.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

/// The `vortex` part of a template. The layout is in docs/templates.md.
namespace topoprint {

Bytes vortex_print_bytes(const VortexPrint& print);

/// Derives the descriptors. Throws `corrupt_file` for bytes that hold no print.
VortexPrint read_vortex_print(std::span<const std::uint8_t> bytes);

}  // namespace topoprint

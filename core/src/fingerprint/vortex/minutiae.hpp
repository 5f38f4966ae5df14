#pragma once

#include <string>

#include "base/bytes.hpp"
#include "topoprint/fingerprint/vortex/print.hpp"

/// A print's vortices as minutiae, for other systems. See "Minutiae" in docs/templates.md.
namespace topoprint {

/// The picture that the vortices are placed in, and the print's quality from 0 to 100.
struct MinutiaeSource {
  const VortexPrint& print;
  int width = 0;
  int height = 0;
  int quality = 0;
};

/// A record of ISO/IEC 19794-2:2005.
Bytes iso_minutiae(const MinutiaeSource& source);

/// The text that NBIS's mindtct writes by default, and its bozorth3 reads.
Bytes xyt_minutiae(const MinutiaeSource& source);

}  // namespace topoprint

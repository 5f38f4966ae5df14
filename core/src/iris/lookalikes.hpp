#pragma once

#include "iris/eye/pyramid.hpp"
#include "iris/texture.hpp"

namespace topoprint {

/// The log odds that a strip shows text, a barcode, stripes or a finger's ridges. Those fit the shape of an
/// iris strip, and would match each other.
float lookalike_odds(const IrisTexture& iris);

/// A quick way to tell most fingerprints from an eye, whose dark parts are smooth somewhere.
bool is_ridged_throughout(const Pyramid& pyramid);

}  // namespace topoprint

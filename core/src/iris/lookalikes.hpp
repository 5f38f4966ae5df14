#pragma once

#include "iris/eye/pyramid.hpp"
#include "iris/texture.hpp"

namespace topoprint {

/// Things that fit the shape of a strip, and that would match each other.
enum class Lookalike { none, stripes, text };

/// Ridges, barcodes and stripes have one direction and one width. Text has upright strokes of one tone on a
/// ground of another, in lines. An iris has none of those.
Lookalike find_lookalike(const IrisTexture& iris);

/// Whether a ring that was unwrapped from a photo is a finger's ridges. Off paper, that takes more proof.
bool is_ridged(const IrisTexture& ring, bool is_on_paper);

/// A quick way to tell most fingerprints from an eye, whose dark parts are smooth somewhere.
bool is_ridged_throughout(const Pyramid& photo);

}  // namespace topoprint

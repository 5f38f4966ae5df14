#pragma once

/// What most programs need: images, their topology, and matching. See docs/cpp.md for the rest.

#include "topoprint/image/decode.hpp"
#include "topoprint/matching/gallery.hpp"
#include "topoprint/topology/distance.hpp"
#include "topoprint/topology/vectorize.hpp"
#include "topoprint/transport/sinkhorn.hpp"

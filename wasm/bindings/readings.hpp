#pragma once

#include "study/identities.hpp"
#include "values.hpp"

namespace topoprint::js {

IdentityOptions read_identity_options(const Argument& options);

/// `paths` is how many files it was made from.
val to_js(const Reading& reading, std::size_t paths);

}  // namespace topoprint::js

#pragma once

#include <span>

#include "base/bytes.hpp"
#include "iris/capture.hpp"

/// The stored form of an iris. docs/templates.md gives its layout.
namespace topoprint {

Bytes iris_bytes(const IrisRecord& record);

/// Throws `corrupt_file` for bytes of any other length. All values are valid.
IrisRecord read_iris(std::span<const std::uint8_t> bytes);

}  // namespace topoprint

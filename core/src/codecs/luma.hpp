#pragma once

#include <cstdint>

namespace topoprint::codecs {

/// BT.601 in sixteen-bit fractions that sum to one, so that a grey pixel keeps its exact value.
inline constexpr std::uint32_t kRedShare = 19595, kGreenShare = 38470, kBlueShare = 7471;

/// The rounded luma of a row of 8-bit pixels with three or four channels. Says whether any fourth was all
/// 255.
bool mix_to_luma(const std::uint8_t* pixels, int width, int channels, bool blue_first, std::uint8_t* lumas);

}  // namespace topoprint::codecs

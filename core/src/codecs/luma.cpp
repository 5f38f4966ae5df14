#include "codecs/luma.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/luma.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::codecs::HWY_NAMESPACE {
namespace {

/// The compiler vectorises this, which takes a shuffle of bytes that the oldest x86 lacks.
template <int Channels>
HWY_INLINE bool mix(const std::uint8_t* HWY_RESTRICT pixels, int width, bool blue_first,
                    std::uint8_t* HWY_RESTRICT lumas) {
  const std::uint32_t first = blue_first ? kBlueShare : kRedShare, third = kRedShare + kBlueShare - first;
  std::uint8_t opacity = 255;
  for (int x = 0; x < width; ++x, pixels += Channels) {
    lumas[x] = (first * pixels[0] + kGreenShare * pixels[1] + third * pixels[2] + 32768) >> 16;
    if constexpr (Channels == 4) opacity &= pixels[3];
  }
  return opacity == 255;
}

bool mix_kernel(const std::uint8_t* pixels, int width, int channels, bool blue_first, std::uint8_t* lumas) {
  return channels == 3 ? mix<3>(pixels, width, blue_first, lumas) : mix<4>(pixels, width, blue_first, lumas);
}

}  // namespace
}  // namespace topoprint::codecs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint::codecs {

HWY_EXPORT(mix_kernel);

bool mix_to_luma(const std::uint8_t* pixels, int width, int channels, bool blue_first, std::uint8_t* lumas) {
  return HWY_DYNAMIC_DISPATCH(mix_kernel)(pixels, width, channels, blue_first, lumas);
}

}  // namespace topoprint::codecs
#endif

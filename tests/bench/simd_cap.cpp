// TOPOPRINT_BENCH_SIMD=avx2 or baseline caps the vector instructions of any program that loads this.
#include <hwy/targets.h>

#include <cstdlib>
#include <string_view>

namespace {

/// Highway gives the wider targets the lower bits.
[[gnu::constructor]] void cap_simd() {
  if (const char* level = std::getenv("TOPOPRINT_BENCH_SIMD"))
    hwy::DisableTargets(std::string_view(level) == "avx2" ? HWY_AVX2 - 1 : 2 * HWY_AVX2 - 1);
}

}  // namespace

#include <hwy/targets.h>

#include "base/random.hpp"
#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/vortex/stored.hpp"
#include "prints.hpp"
#include "support/overlays.hpp"

namespace topoprint::test {
namespace {

/// A checksum of each ridge map, each stored print, and the evidence of each pair.
std::vector<std::uint64_t> checksums_of(const std::vector<GrayImage>& images) {
  std::vector<std::uint64_t> checksums;
  std::vector<VortexPrint> prints;
  for (const GrayImage& image : images) {
    checksums.push_back(hash_values(paper_ridge_map(image, 500).values));
    prints.push_back(extract_vortex_print(image));
    checksums.push_back(
        hash_values(prints.back().descriptors, hash_values(vortex_print_bytes(prints.back()))));
    for (const VortexPrint& other : prints) {
      const VortexEvidence evidence = compare_vortex_prints(prints.back(), other);
      checksums.push_back(hash_bytes(std::as_bytes(std::span(evidence))));
    }
  }
  return checksums;
}

void expect_the_same_on_every_target(const std::vector<GrayImage>& images) {
  const auto expected = checksums_of(images);
  // Each round takes away the best target that is left, down to the baseline.
  for (const std::int64_t better : {std::int64_t{HWY_AVX2} - 1, 2 * std::int64_t{HWY_AVX2} - 1}) {
    hwy::DisableTargets(better);
    EXPECT_EQ(checksums_of(images), expected) << better;
  }
  hwy::DisableTargets(0);
}

TEST(FingerprintDeterminism, SyntheticPrintsGiveTheSameBitsOnEveryTarget) {
  expect_the_same_on_every_target({gray_print({.finger = 1, .quality = 0.2F}),
                                   gray_print({.finger = 1, .impression = 1}),
                                   lay_on(wavy_sheet(420, 420, 0.4F), gray_print({.finger = 2}), {60, 60})});
}

TEST(FingerprintDeterminism, RealPrintsGiveTheSameBitsOnEveryTarget) {
  SKIP_WITHOUT_REFERENCE_DATA();
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "too slow under a sanitizer";
#endif
  std::vector<GrayImage> images;
  for (const std::string name : {"106_2", "107_5", "105_5", "110_2", "110_4", "110_7"})
    images.push_back(read_gray(reference_path("data/fvc2000_db3_b/" + name + ".tif")));
  expect_the_same_on_every_target(images);
}

}  // namespace
}  // namespace topoprint::test

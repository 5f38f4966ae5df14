#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/dense.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "support/data.hpp"

namespace topoprint::test {
namespace {

std::vector<float> normal_values(Random& random, std::size_t count) {
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random.normal());
  return values;
}

TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, SamplesWithoutReplacement) {
  Random random(1);
  const auto drawn = random.sample(50, 80);
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 50U);
  EXPECT_EQ(random.sample(50, 7).size(), 7U);
}

TEST(ParallelFor, VisitsEachIndexOnceAndReportsProgress) {
  std::vector<int> visits(1000);
  std::size_t last = 0;
  const Execution execution{.threads = 3, .progress = [&](auto, std::size_t done, auto) { last = done; }};
  parallel_for(visits.size(), execution, "", [&](std::size_t i) { ++visits[i]; });
  EXPECT_EQ(std::ranges::count(visits, 1), 1000);
  EXPECT_EQ(last, 1000U);
}

TEST(ParallelFor, RethrowsTheLowestFailure) {
  const auto error = error_of([] {
    parallel_for(100, {.threads = 4}, "", [](std::size_t i) {
      if (i >= 17) throw Error(ErrorCode::io, std::to_string(i));
    });
  });
  EXPECT_STREQ(error.value().what(), "17");
}

TEST(ParallelFor, StopsWhenCancelled) {
  std::atomic<bool> cancelled = false;
  const Execution execution{.threads = 1, .cancelled = &cancelled};
  EXPECT_EQ(error_code_of([&] { parallel_for(9, execution, "", [&](auto) { cancelled = true; }); }),
            ErrorCode::cancelled);
}

TEST(Dense, SumsAgreeWithPlainLoops) {
  Random random(2);
  for (std::size_t size = 0; size < 150; ++size) {
    const auto a = normal_values(random, size);
    const auto b = normal_values(random, size);
    double product = 0, l1 = 0, squared = 0;
    for (std::size_t i = 0; i < size; ++i) {
      product += a[i] * b[i];
      l1 += std::abs(a[i] - b[i]);
      squared += std::pow(a[i] - b[i], 2);
    }
    EXPECT_NEAR(dot(a, b), product, 1e-4);
    EXPECT_NEAR(l1_distance(a, b), l1, 1e-4);
    EXPECT_NEAR(squared_distance(a, b), squared, 1e-4);
  }
}

TEST(Dense, ProductAgreesWithPlainLoops) {
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    const std::size_t rows = 1 + random.below(10), inner = random.below(20), columns = 1 + random.below(130);
    const auto left = normal_values(random, rows * inner);
    const auto right = normal_values(random, inner * columns);
    std::vector<float> product(rows * columns, NAN);
    multiply(left.data(), right.data(), product.data(), rows, inner, columns);
    for (std::size_t i = 0; i < product.size(); ++i) {
      double expected = 0;
      for (std::size_t k = 0; k < inner; ++k)
        expected += left[i / columns * inner + k] * right[k * columns + i % columns];
      ASSERT_NEAR(product[i], expected, 1e-4);
    }
  }
}

}  // namespace
}  // namespace topoprint::test

#include "fingerprint/topolr/pair_terms.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fingerprint/topolr/pair_terms.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoprint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::CappedTag<float, kPairTermBlock>;

constexpr std::size_t kTogether = 4;  // Pairs that share each load of the weights or the totals.

template <std::size_t Count>
struct Rows {
  Rows(const Grid<float>& vectors, const IndexPair* pairs) {
    for (std::size_t i = 0; i < Count; ++i) {
      u[i] = vectors.row(pairs[i].first);
      v[i] = vectors.row(pairs[i].second);
    }
  }
  const float* u[Count];
  const float* v[Count];
};

template <std::size_t Count>
void weigh_together(const Rows<Count> rows, const PairTerms& weights, float* sums) {
  const Wide d;
  hn::Vec<Wide> partial[Count];
  for (auto& sum : partial) sum = hn::Zero(d);
  for (int k = 0; k < weights.width; k += static_cast<int>(hn::Lanes(d))) {
    const auto of_difference = hn::LoadU(d, weights.row(0) + k);
    const auto of_product = hn::LoadU(d, weights.row(1) + k);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i) {
      const auto u = hn::LoadU(d, rows.u[i] + k);
      const auto v = hn::LoadU(d, rows.v[i] + k);
      partial[i] =
          hn::MulAdd(of_difference, hn::AbsDiff(u, v), hn::MulAdd(of_product, hn::Mul(u, v), partial[i]));
    }
  }
  for (std::size_t i = 0; i < Count; ++i) sums[i] = hn::GetLane(hn::SumOfLanes(d, partial[i]));
}

template <std::size_t Count>
void add_together(const Rows<Count> rows, const float* factors, PairTerms& totals) {
  const Wide d;
  const int width = totals.width;
  float* HWY_RESTRICT of_differences = totals.row(0);
  float* HWY_RESTRICT of_products = totals.row(1);
  hn::Vec<Wide> factor[Count];
  for (std::size_t i = 0; i < Count; ++i) factor[i] = hn::Set(d, factors[i]);
  for (int k = 0; k < width; k += static_cast<int>(hn::Lanes(d))) {
    auto differences = hn::LoadU(d, of_differences + k);
    auto products = hn::LoadU(d, of_products + k);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i) {
      const auto u = hn::LoadU(d, rows.u[i] + k);
      const auto v = hn::LoadU(d, rows.v[i] + k);
      differences = hn::MulAdd(factor[i], hn::AbsDiff(u, v), differences);
      products = hn::MulAdd(factor[i], hn::Mul(u, v), products);
    }
    hn::StoreU(differences, d, of_differences + k);
    hn::StoreU(products, d, of_products + k);
  }
}

void weigh_terms_kernel(const Grid<float>& vectors, std::span<const IndexPair> pairs,
                        const PairTerms& weights, float* sums) {
  std::size_t i = 0;
  for (; i + kTogether <= pairs.size(); i += kTogether)
    weigh_together<kTogether>({vectors, &pairs[i]}, weights, sums + i);
  for (; i < pairs.size(); ++i) weigh_together<1>({vectors, &pairs[i]}, weights, sums + i);
}

void add_terms_kernel(const Grid<float>& vectors, std::span<const IndexPair> pairs, const float* factors,
                      PairTerms& totals) {
  std::size_t i = 0;
  for (; i + kTogether <= pairs.size(); i += kTogether)
    add_together<kTogether>({vectors, &pairs[i]}, factors + i, totals);
  for (; i < pairs.size(); ++i) add_together<1>({vectors, &pairs[i]}, factors + i, totals);
}

/// Takes whole vectors from entry `k` on, and moves `k` past them.
template <class D>
double weigh_features_from(D d, std::size_t& k, const float* weights, const float* u, const float* v,
                           std::size_t size) {
  auto sum = hn::Zero(d);
  const hn::Rebind<float, D> narrow;
  for (; k + hn::Lanes(d) <= size; k += hn::Lanes(d)) {
    const auto first = hn::PromoteTo(d, hn::LoadU(narrow, u + k));
    const auto second = hn::PromoteTo(d, hn::LoadU(narrow, v + k));
    const auto low = hn::Min(first, second);
    const auto high = hn::Max(first, second);
    const hn::Vec<D> features[] = {hn::Sub(high, low), low, high, hn::Mul(first, second)};
    auto entry = hn::Zero(d);
    for (std::size_t block = 0; block < 4; ++block) {
      entry =
          hn::MulAdd(hn::PromoteTo(d, hn::LoadU(narrow, weights + block * size + k)), features[block], entry);
    }
    sum = hn::Add(sum, entry);
  }
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

double weigh_features_kernel(const float* weights, const float* u, const float* v, std::size_t size) {
  std::size_t k = 0;
  const double most = weigh_features_from(hn::ScalableTag<double>(), k, weights, u, v, size);
  return most + weigh_features_from(hn::CappedTag<double, 1>(), k, weights, u, v, size);
}

}  // namespace
}  // namespace topoprint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoprint {

HWY_EXPORT(weigh_terms_kernel);
HWY_EXPORT(add_terms_kernel);
HWY_EXPORT(weigh_features_kernel);

void weigh_pair_terms(const Grid<float>& vectors, std::span<const IndexPair> pairs, const PairTerms& weights,
                      float* sums) {
  HWY_DYNAMIC_DISPATCH(weigh_terms_kernel)(vectors, pairs, weights, sums);
}

void add_pair_terms(const Grid<float>& vectors, std::span<const IndexPair> pairs, const float* factors,
                    PairTerms& totals) {
  HWY_DYNAMIC_DISPATCH(add_terms_kernel)(vectors, pairs, factors, totals);
}

double weigh_pair_features(std::span<const float> weights, std::span<const float> u,
                           std::span<const float> v) {
  return HWY_DYNAMIC_DISPATCH(weigh_features_kernel)(weights.data(), u.data(), v.data(), u.size());
}

}  // namespace topoprint
#endif

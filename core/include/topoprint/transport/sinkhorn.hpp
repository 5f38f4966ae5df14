#pragma once

#include <optional>
#include <span>
#include <tuple>

#include "topoprint/image/grid.hpp"

namespace topoprint {

/// An extra row and column that take what has no good partner.
struct Dustbin {
  double mass = 0.2;  ///< Its share of each side's total, from 0 to 1. The other masses shrink to make room.
  double cost = 0.4;  ///< To or from any other node. From dustbin to dustbin is free.
};

struct SinkhornOptions {
  double epsilon = 0.12;  ///< Weight of the entropy, in units of cost. Smaller is sharper; from 1e-12.
  /// Each fits the rows and then the columns. If set, exactly so many are run, whatever the marginals.
  std::optional<int> rounds;
  std::optional<Dustbin> dustbin;
  double tolerance = 1e-5;  ///< The `marginal_error` to reach, unless `rounds` is set. From 1e-6.
};

struct Transport {
  Grid<float> plan;  ///< plan(column, row) is the mass moved. A dustbin is the last row and column.
  double cost = 0;   ///< Σ plan · costs, dustbin included and entropy left out.
  /// The sum of the gaps between the plan's row sums and their masses, or the columns' if that is larger, as
  /// a share of the total mass.
  double marginal_error = 0;

  /// A structured binding gives the plan and the cost.
  template <std::size_t Index>
  auto& get() & {
    return std::get<Index>(std::tie(plan, cost));
  }
  template <std::size_t Index>
  auto&& get() && {
    return std::move(get<Index>());
  }
  template <std::size_t Index>
  [[nodiscard]] auto& get() const& {
    return std::get<Index>(std::tie(plan, cost));
  }
};

/// Entropic optimal transport between masses of equal total; costs(column, row) is the price of a unit.
/// Throws `limit_exceeded` if the marginals do not come to hold, unless `rounds` is set.
/// After 0 rounds the plan is the kernel exp(−costs / epsilon); after more, its column sums are met and its
/// row sums converge. A node of zero mass takes no part. The kernel may underflow without harm.
Transport sinkhorn(const Grid<float>& costs, std::span<const float> row_masses,
                   std::span<const float> column_masses, const SinkhornOptions& options = {});

/// The `cost` alone, which is quicker to find.
double sinkhorn_cost(const Grid<float>& costs, std::span<const float> row_masses,
                     std::span<const float> column_masses, const SinkhornOptions& options = {});

}  // namespace topoprint

template <>
struct std::tuple_size<topoprint::Transport> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Index>
struct std::tuple_element<Index, topoprint::Transport>
    : std::tuple_element<Index, std::tuple<topoprint::Grid<float>, double>> {};

#include "topoprint/topology/vectorize.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <span>

#include "base/portable_math.hpp"
#include "topology/checks.hpp"

namespace topoprint {
namespace {

/// Beyond this many sigmas lies 1e-9 of a Gaussian's mass, which a float cannot add to the rest.
constexpr double kGaussianReach = 6;

bool is_float(double value) { return std::abs(value) <= std::numeric_limits<float>::max(); }

std::vector<double> sample(const Levels& levels, bool as_floats) {
  require(std::isfinite(levels.high - levels.low) && levels.low <= levels.high,
          "levels need a finite range whose low end is at most its high end");
  require(levels.count > 0, "the number of levels must be at least 1");
  require_at_most(levels.count, limits::kVectorLength, "levels");
  std::vector<double> values(levels.count, levels.low);
  for (int i = 1; i < levels.count; ++i)
    values[i] = levels.low + (levels.high - levels.low) * i / (levels.count - 1);
  if (levels.count > 1) values.back() = levels.high;
  // Rounding moves a level by up to 2^-24 of itself, which must stay under a tenth of a step.
  const double reach = std::max(-levels.low, levels.high), step = (levels.high - levels.low) / levels.count;
  if (as_floats && is_float(reach) && (step == 0 || reach * 0x1p-24 < step / 10)) {
    for (double& value : values) value = static_cast<float>(value);
  }
  return values;
}

/// The levels at which one diagram is sampled.
class Samples {
 public:
  Samples(const Diagram& diagram, const Levels& levels) {
    check_diagram(diagram);
    at_ = sample(levels, std::ranges::all_of(diagram, [](const PersistencePair& pair) {
                   return static_cast<float>(pair.birth) == pair.birth &&
                          static_cast<float>(pair.death) == pair.death;
                 }));
    per_unit_ = static_cast<double>(at_.size() - 1) / (at_.back() - at_.front());
  }

  [[nodiscard]] std::size_t size() const { return at_.size(); }

  /// The indices [begin, end) of the levels at which a pair is alive.
  [[nodiscard]] std::pair<std::size_t, std::size_t> alive(double birth, double death) const {
    if (birth <= death) return {count_up_to(birth, std::less()), count_up_to(death, std::less())};
    return {count_up_to(death, std::less_equal()), count_up_to(birth, std::less_equal())};
  }

  [[nodiscard]] double tent(double birth, double death, std::size_t level) const {
    return std::min(at_[level] - std::min(birth, death), std::max(birth, death) - at_[level]);
  }

 private:
  /// Levels are evenly spaced but for rounding, so a guess is seldom off.
  [[nodiscard]] std::size_t count_up_to(double value, const auto& before) const {
    const double guess = (value - at_.front()) * per_unit_ + 1;
    auto count = guess > 0 ? static_cast<std::size_t>(std::min(guess, static_cast<double>(size()))) : 0;
    while (count > 0 && !before(at_[count - 1], value)) --count;
    while (count < size() && before(at_[count], value)) ++count;
    return count;
  }

  std::vector<double> at_;
  double per_unit_;
};

/// 0 for an endless pair.
double finite_length(const PersistencePair& pair) {
  const double length = std::abs(pair.death - pair.birth);
  return std::isinf(length) ? 0 : length;
}

/// Weighted Gaussian mass, summed in the bins along one axis. Bins outside [begin, end) hold none.
class AxisMass {
 public:
  AxisMass(double low, double high, const PersistenceImageOptions& options)
      : low_(low), bin_width_((high - low) / options.bins), sigma_(options.sigma), mass_(options.bins) {}

  void add(double centre, double weight) {
    const int begin = edge_at(std::floor((centre - kGaussianReach * sigma_ - low_) / bin_width_ - 1e-9));
    const int end = edge_at(std::ceil((centre + kGaussianReach * sigma_ - low_) / bin_width_ + 1e-9));
    const auto mass_below = [&](int edge) {
      return std::erf((low_ + edge * bin_width_ - centre) / (sigma_ * std::numbers::sqrt2)) / 2;
    };
    double below = mass_below(begin);
    for (int bin = begin; bin < end; ++bin) {
      const double through = mass_below(bin + 1);
      mass_[bin] += weight * (through - below);
      below = through;
    }
    begin_ = std::min(begin_, begin);
    end_ = std::max(end_, end);
  }

  /// Adds the product of two axes to an image, and empties both.
  friend void move_product(AxisMass& along_x, AxisMass& along_y, Grid<double>& image) {
    for (int y = along_y.begin_; y < along_y.end_; ++y) {
      const double mass = along_y.mass_[y];
      for (int x = along_x.begin_; x < along_x.end_; ++x) image(x, y) += mass * along_x.mass_[x];
    }
    along_x.clear();
    along_y.clear();
  }

 private:
  [[nodiscard]] int edge_at(double place) const {
    return static_cast<int>(std::clamp(place, 0.0, static_cast<double>(mass_.size())));
  }
  void clear() {
    for (int bin = begin_; bin < end_; ++bin) mass_[bin] = 0;
    begin_ = std::numeric_limits<int>::max();
    end_ = 0;
  }

  double low_, bin_width_, sigma_;
  std::vector<double> mass_;
  int begin_ = std::numeric_limits<int>::max();
  int end_ = 0;
};

void check(const PersistenceImageOptions& options) {
  require(
      is_float(options.birth_low) && is_float(options.birth_high) && options.birth_low < options.birth_high,
      "a persistence image needs a finite birth range whose low end is below its high end");
  require(is_float(options.max_persistence) && options.max_persistence > 0,
          "a persistence image needs a finite largest persistence above 0");
  require(is_float(options.sigma) && options.sigma > 0, "a persistence image needs a finite sigma above 0");
  require(options.bins > 0, "a persistence image needs at least 1 bin");
  require_at_most(static_cast<std::uint64_t>(options.bins) * options.bins, limits::kVectorLength, "bins");
}

}  // namespace

std::vector<double> level_values(const Levels& levels) { return sample(levels, true); }

std::vector<float> betti_curve(const Diagram& diagram, const Levels& levels) {
  const Samples at(diagram, levels);
  std::vector<int> changes(at.size() + 1);
  for (const auto& pair : diagram) {
    const auto [begin, end] = at.alive(pair.birth, pair.death);
    ++changes[begin];
    --changes[end];
  }
  std::vector<float> curve(at.size());
  int alive = 0;
  for (std::size_t i = 0; i < curve.size(); ++i) curve[i] = static_cast<float>(alive += changes[i]);
  return curve;
}

std::vector<float> euler_curve(const Persistence& persistence, const Levels& levels) {
  auto curve = betti_curve(persistence.h0, levels);
  std::ranges::transform(curve, betti_curve(persistence.h1, levels), curve.begin(), std::minus());
  std::ranges::transform(curve, betti_curve(persistence.h2, levels), curve.begin(), std::plus());
  return curve;
}

Grid<float> landscape(const Diagram& diagram, const Levels& levels, int depth) {
  const Samples at(diagram, levels);
  require(depth > 0, "a landscape's depth must be at least 1");
  require_at_most(static_cast<std::uint64_t>(depth) * at.size(), limits::kVectorLength, "landscape samples");

  // Tall tents go first, so that few later ones enter the heaps of each level's highest.
  std::vector<std::pair<double, double>> tallest_first;
  tallest_first.reserve(diagram.size());
  for (const auto& pair : diagram) {
    if (std::isfinite(pair.birth) || std::isfinite(pair.death))
      tallest_first.emplace_back(pair.birth, pair.death);
  }
  std::ranges::sort(tallest_first, std::greater(),
                    [](auto& bar) { return std::abs(bar.second - bar.first); });
  Grid<float> heaps(depth, levels.count);
  for (const auto& [birth, death] : tallest_first) {
    const auto [begin, end] = at.alive(birth, death);
    for (auto i = begin; i < end; ++i) {
      const std::span heap(heaps.row(static_cast<int>(i)), depth);
      const auto height = static_cast<float>(at.tent(birth, death, i));
      if (height <= heap.front()) continue;
      std::ranges::pop_heap(heap, std::greater());
      heap.back() = height;
      std::ranges::push_heap(heap, std::greater());
    }
  }
  Grid<float> layers(levels.count, depth);
  for (int i = 0; i < levels.count; ++i) {
    std::sort_heap(heaps.row(i), heaps.row(i) + depth, std::greater());
    for (int k = 0; k < depth; ++k) layers(i, k) = heaps(k, i);
  }
  return layers;
}

std::vector<float> silhouette(const Diagram& diagram, const Levels& levels, double power) {
  const Samples at(diagram, levels);
  require(power >= 0 && std::isfinite(power), "a silhouette's power must be a finite number, 0 or more");
  double longest = 0, total = 0;
  for (const auto& pair : diagram) longest = std::max(longest, finite_length(pair));
  std::vector<double> sums(at.size());
  for (const auto& pair : diagram) {
    if (finite_length(pair) == 0) continue;
    const double share = finite_length(pair) / longest,
                 weight = power == 1 ? share : portable::pow(share, power);
    const auto [begin, end] = at.alive(pair.birth, pair.death);
    for (auto i = begin; i < end; ++i) sums[i] += weight * at.tent(pair.birth, pair.death, i);
    total += weight;
  }
  std::vector<float> curve(at.size());
  for (std::size_t i = 0; total > 0 && i < curve.size(); ++i) curve[i] = static_cast<float>(sums[i] / total);
  return curve;
}

double persistence_entropy(const Diagram& diagram) {
  check_diagram(diagram);
  double total = 0, entropy = 0;
  for (const auto& pair : diagram) total += finite_length(pair);
  for (const auto& pair : diagram) {
    const double share = finite_length(pair) / total;
    if (share > 0) entropy -= share * portable::log(share);
  }
  return entropy;
}

Grid<float> persistence_image(const Diagram& diagram, const PersistenceImageOptions& options) {
  check_diagram(diagram);
  check(options);
  std::vector<std::pair<double, double>> points;  // Birth and persistence.
  points.reserve(diagram.size());
  for (const auto& pair : diagram) {
    if (finite_length(pair) > 0) points.emplace_back(pair.birth, finite_length(pair));
  }
  // Quantised images repeat births and whole points; sorted, each is spread over the bins once.
  std::ranges::sort(points);

  AxisMass along_x(options.birth_low, options.birth_high, options);
  AxisMass along_y(0, options.max_persistence, options);
  Grid<double> image(options.bins, options.bins);
  for (auto point = points.begin(); point != points.end();) {
    const auto next = std::find_if(point, points.end(), [&](auto& other) { return other != *point; });
    const auto [birth, persistence] = *point;
    const auto copies = static_cast<double>(next - point);
    along_y.add(persistence, copies * std::min(persistence / options.max_persistence, 1.0));
    if (next == points.end() || next->first != birth) {
      along_x.add(birth, 1);
      move_product(along_x, along_y, image);
    }
    point = next;
  }
  return map_pixels([](double mass) { return static_cast<float>(mass); }, image);
}

}  // namespace topoprint

#include "topoprint/topology/persistence.hpp"

#include <algorithm>
#include <cmath>

#include "topology/array_values.hpp"
#include "topology/plane/persistence.hpp"
#include "topology/ranks.hpp"
#include "topology/volume/persistence.hpp"
#include "topology/work_array.hpp"

namespace topoprint {
namespace {

using namespace topology;

/// An array as the engines read it: in its own memory if it can be, and with masked cells as infinity.
class EngineInput {
 public:
  EngineInput(const ArrayView& array, const PersistenceOptions& options) : array_(array) {
    const bool direct =
        !options.mask && std::visit(
                             [this]<class T>(SampleSpan<T> all) {
                               if constexpr (std::is_constructible_v<OrderedValues, SampleSpan<T>>)
                                 values_ = all;
                               return std::is_constructible_v<OrderedValues, SampleSpan<T>>;
                             },
                             array.values);
    if (!direct && fits_floats(array)) convert(floats_, options);
    if (!direct && !fits_floats(array)) convert(doubles_, options);
    std::visit([this](auto all) { check_numbers(all); }, values_);
    if (const auto* wide = std::get_if<SampleSpan<std::int64_t>>(&array.values))
      rank_if_rounded(wide->data(), 0);
    if (const auto* wide = std::get_if<SampleSpan<std::uint64_t>>(&array.values)) {
      rank_if_rounded(reinterpret_cast<const std::int64_t*>(wide->data()),
                      std::numeric_limits<std::int64_t>::min());
    }
  }

  [[nodiscard]] const OrderedValues& values() const { return values_; }

  /// Turns the engine's pairs into the array's: with its own numbers, and endless if killed by infinity.
  void restore(Diagram& diagram, double never) const {
    if (!ranked_ && !infinite_) return;
    std::erase_if(diagram, [never](const PersistencePair& pair) { return pair.birth == never; });
    for (PersistencePair& pair : diagram) {
      if (pair.death == never) pair.death_pixel = kNoPixel;
      if (ranked_) read_values(array_, pair.birth_pixel, {&pair.birth, 1});
      if (ranked_ && pair.death != never) read_values(array_, pair.death_pixel, {&pair.death, 1});
    }
  }

 private:
  template <class T>
  void convert(std::vector<T>& copy, const PersistenceOptions& options) {
    reserve_large(copy, array_.shape.size());
    copy.resize(array_.shape.size());
    for_each_value(array_,
                   [out = copy.data()](std::size_t i, double value) { out[i] = static_cast<T>(value); });
    const auto inside = cells_inside(options.mask, array_.shape);
    const auto masked = static_cast<T>(never(options.superlevel));
    for (std::size_t i = 0; i < inside.size(); ++i) copy[i] = inside[i] != 0 ? copy[i] : masked;
    values_ = std::span<const T>(copy);
  }

  template <class T>
  void check_numbers(std::span<const T> all) {
    if constexpr (std::is_floating_point_v<T>) {
      // Only a full exponent carries into the sign. There is no early exit, so that the loop vectorises.
      using Bits = std::make_unsigned_t<typename EntryKey<T>::Key>;
      constexpr auto kExponent = std::bit_cast<Bits>(std::numeric_limits<T>::infinity());
      constexpr auto kLeastExponent = std::bit_cast<Bits>(std::numeric_limits<T>::min());
      Bits carries = 0;
      for (const T value : all) carries |= (std::bit_cast<Bits>(value) & kExponent) + kLeastExponent;
      infinite_ = std::signbit(std::bit_cast<T>(carries));
      if (!infinite_) return;
      const auto nan = std::ranges::find_if(all, [](T value) { return std::isnan(value); });
      if (nan != all.end()) refuse_nan(array_.shape, nan - all.begin());
    }
  }

  /// Beyond 2^53, whole numbers that differ may have become one double. Their ranks stand in for them.
  void rank_if_rounded(const std::int64_t* wide, std::int64_t flip) {
    ranked_ = std::ranges::any_of(
        doubles_, [](double value) { return std::abs(value) >= 0x1p53 && std::isfinite(value); });
    if (!ranked_) return;
    const auto ranks = ranks_of(doubles_, [=](std::size_t i) { return wide[i] ^ flip; });
    for (std::size_t i = 0; i < ranks.size(); ++i)
      doubles_[i] = std::isfinite(doubles_[i]) ? ranks[i] : doubles_[i];
  }

  const ArrayView& array_;
  OrderedValues values_;
  std::vector<float> floats_;
  std::vector<double> doubles_;
  bool infinite_ = false, ranked_ = false;
};

}  // namespace

Persistence compute_persistence(const ArrayView& array, const PersistenceOptions& options,
                                const Execution& execution) {
  array.check();
  const ArrayShape& shape = array.shape;
  require(options.min_persistence >= 0 && std::isfinite(options.min_persistence),
          "the least persistence must be a finite number, 0 or more");
  require(options.complex != Complex::triangulated || shape.depth == 1,
          "the triangulated complex is for images; give a volume the cubical or the vertex complex");
  const EngineInput input(array, options);
  // A volume that is one voxel thick is an image, whichever way it lies.
  const int columns = shape.width > 1 ? shape.width : shape.height > 1 ? shape.height : shape.depth;
  Persistence result =
      shape.width > 1 && shape.height > 1 && shape.depth > 1
          ? volume_persistence(input.values(), shape, options)
          : plane_persistence({input.values(), columns, static_cast<int>(shape.size() / columns)}, options,
                              execution);
  result.dimensions = shape.axes;
  for (Diagram* diagram : {&result.h0, &result.h1, &result.h2})
    input.restore(*diagram, never(options.superlevel));
  if (options.min_persistence > 0) keep_longer_than(options.min_persistence, result);
  return result;
}

void keep_longer_than(double least, Persistence& pairs) {
  for (Diagram* diagram : {&pairs.h0, &pairs.h1, &pairs.h2}) {
    std::erase_if(*diagram, [least](const PersistencePair& pair) {
      return std::abs(pair.death - pair.birth) <= least;
    });
  }
}

}  // namespace topoprint

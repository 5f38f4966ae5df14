#include "codecs/wsq_transform.hpp"

#include <array>
#include <string_view>

#include "image/transpose.hpp"

namespace topoprint::codecs::wsq {
namespace {

/// The decomposition, depth first. A `+` is split into the four nodes that follow it: top left, top right,
/// bottom left and bottom right in the plane of frequencies. A `.` is a subband.
constexpr std::string_view kTree =
    "++"
    "+++......."             // 0 to 6
    "+....+....+...."        // 7 to 18
    "++....+....+....+...."  // 19 to 34
    "++....+....+....+...."  // 35 to 50
    "."                      // 51
    "+....+....+....";       // 52 to 63

/// One direction of a node. Halving a highpass output mirrors its spectrum, so that the next highpass
/// output holds the lower frequencies, and comes first. Either way, the second child is the mirrored one.
struct Axis {
  int length = 0;
  bool mirrored = false;

  [[nodiscard]] Axis child(bool second) const {
    return {(length + (second == mirrored ? 1 : 0)) / 2, second};
  }
};

void list_subbands(std::string_view& tree, Axis x, Axis y, std::vector<Subband>& subbands) {
  const bool split = tree.front() == '+';
  tree.remove_prefix(1);
  if (!split) subbands.push_back({x.length, y.length});
  for (int i = 0; split && i < 4; ++i) list_subbands(tree, x.child(i % 2 == 1), y.child(i >= 2), subbands);
}

/// Adds one channel's share to `signal`, whose columns are twice as long: each row of the channel, spread by
/// the synthesis filter. That is the other channel's analysis filter, with every second tap negated.
void add_channel(const Grid<float>& channel, bool high, const Filters& filters, Grid<float>& signal) {
  if (channel.values.empty()) return;
  const std::vector<float>& taps = high ? filters.lowpass : filters.highpass;
  // Row k lies at 2k + 1/2 for even filters, and otherwise at 2k (low) or 2k + 1 (high). The signal was
  // extended by reflection, which takes k to `before - k` at its start and to `after - k` at its end.
  const int before = filters.even || high ? -1 : 0;
  const int after = signal.height - (!filters.even && high ? 2 : 1);
  const bool antisymmetric = filters.even && high;
  const auto add_row = [&](int y, int k, float weight) {
    for (; k < 0 || 2 * k > after; weight = antisymmetric ? -weight : weight)
      k = (k < 0 ? before : after) - k;
    if (k == channel.height) return;  // The centre of an antisymmetry is zero.
    const float* from = channel.row(k);
    float* to = signal.row(y);
    for (int x = 0, width = signal.width; x < width; ++x) to[x] += weight * from[x];
  };
  const int right_centre = filters.even || high ? 1 : 0;
  const int left_centre = filters.even ? 0 : right_centre;
  for (int y = 0; y < signal.height; ++y) {
    for (int i = 0; i < std::ssize(taps); ++i) {
      const float tap = (i % 2 == 1) != (filters.even && !high) ? -taps[i] : taps[i];
      if (const int at = y - right_centre - i; at % 2 == 0) add_row(y, at / 2, tap);
      if (const int at = y - left_centre + i; at % 2 == 0 && (i > 0 || filters.even)) {
        add_row(y, at / 2, antisymmetric ? -tap : tap);
      }
    }
  }
}

/// Joins two nodes that lie one above the other, and transposes the result, ready for the other direction.
/// An empty grid stands for zeros.
Grid<float> join(const Grid<float>& first, const Grid<float>& second, Axis axis, const Filters& filters) {
  if (first.values.empty() && second.values.empty()) return {};
  Grid<float> signal(std::max(first.width, second.width), axis.length);
  add_channel(first, axis.mirrored, filters, signal);
  add_channel(second, !axis.mirrored, filters, signal);
  return transpose(signal);
}

Grid<float> synthesize_node(std::string_view& tree, Axis x, Axis y, Subband*& next, const Filters& filters) {
  const bool split = tree.front() == '+';
  tree.remove_prefix(1);
  if (!split) {
    Subband& subband = *next++;
    Grid<float> grid;
    if (subband.values.empty()) return grid;
    grid.width = subband.width;
    grid.height = subband.height;
    grid.values = std::move(subband.values);
    return grid;
  }
  std::array<Grid<float>, 4> children;
  for (int i = 0; i < 4; ++i) {
    children[i] = synthesize_node(tree, x.child(i % 2 == 1), y.child(i >= 2), next, filters);
  }
  const Grid<float> left = join(children[0], children[2], y, filters);
  const Grid<float> right = join(children[1], children[3], y, filters);
  children = {};
  return join(left, right, x, filters);
}

}  // namespace

std::vector<Subband> subbands_of(int width, int height) {
  std::vector<Subband> subbands;
  std::string_view tree = kTree;
  list_subbands(tree, {width}, {height}, subbands);
  return subbands;
}

Grid<float> synthesize(std::vector<Subband> subbands, int width, int height, const Filters& filters) {
  std::string_view tree = kTree;
  Subband* next = subbands.data();
  Grid<float> image = synthesize_node(tree, {width}, {height}, next, filters);
  return image.values.empty() ? Grid<float>(width, height) : std::move(image);
}

}  // namespace topoprint::codecs::wsq

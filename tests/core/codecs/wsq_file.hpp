#pragma once

// A slow WSQ encoder that follows the definitions. It shares nothing with the decoder.

#include <array>
#include <cmath>
#include <numeric>

#include "files.hpp"

namespace topoprint::test {

struct WsqOptions {
  bool even_filters = false;
  double bin_width = 0.05;  ///< In grey levels. This one is fine enough to give every pixel back.
  int subbands = 64;        ///< The rest are left out.
  bool restarts = false;    ///< Puts a restart marker after each subband.
};

/// The right halves of the lowpass and the highpass filter: the FBI's 9/7 pair, or the 2/6 spline pair.
inline std::array<std::vector<double>, 2> wsq_filters(bool even) {
  const double root = std::sqrt(0.5);
  if (even) return {{{root}, {-root, root / 8, root / 8}}};
  return {{{0.85269867900940, 0.37740285561265, -0.11062440441842, -0.02384946501938, 0.03782845550699},
           {0.78848561640566, -0.41809227322221, -0.04068941760956, 0.06453888262894}}};
}

/// a(k) = Σ y(n) h(2k - n) along each row of the symmetric extension y, and then transposed.
inline Grid<double> wsq_channel(const Grid<double>& grid, bool high, bool even) {
  const std::vector<double> half = wsq_filters(even)[high ? 1 : 0];
  const auto tap = [&](int n) {
    const int index = even ? std::max(n, -1 - n) : std::abs(n + (high ? 1 : 0));
    return index >= std::ssize(half) ? 0 : (even && high && n < 0 ? -half[index] : half[index]);
  };
  const int period = even ? 2 * grid.width : 2 * grid.width - 2;
  Grid<double> channel(grid.height, (grid.width + (high ? 0 : 1)) / 2);
  for (int k = 0; k < channel.height; ++k) {
    for (int n = 2 * k - 5; n <= 2 * k + 5; ++n) {
      int x = (n + 8 * period) % period;
      if (x >= grid.width) x = period - x - (even ? 1 : 0);
      for (int y = 0; y < grid.height; ++y) channel(y, k) += grid(x, y) * tap(2 * k - n);
    }
  }
  return channel;
}

/// Appends the subbands of the square of the frequency plane at (left, top), in 32nds of the whole.
inline void wsq_analyse(const Grid<double>& grid, int left, int top, int side, bool even,
                        std::vector<Grid<double>>& subbands) {
  int final_side = left >= 16 || top >= 16 || (left >= 8 && top >= 8) ? 8 : 2;
  if (left < 2 && top < 2) final_side = 1;
  if (side <= final_side) return subbands.push_back(grid);
  for (int quarter = 0; quarter < 4; ++quarter) {
    // In the order of frequencies, filters follow a Gray code.
    const bool high_x = (quarter % 2 + left / side) % 2 == 1;
    const bool high_y = (quarter / 2 + top / side) % 2 == 1;
    wsq_analyse(wsq_channel(wsq_channel(grid, high_x, even), high_y, even), left + quarter % 2 * side / 2,
                top + quarter / 2 * side / 2, side / 2, even, subbands);
  }
}

/// With the table of `wsq_file`, in which the code of each symbol is the byte before it.
inline void wsq_put(Bytes& coded, int symbol, const Bytes& extra = {}) {
  coded.push_back(symbol - 1);
  for (const std::uint8_t byte : extra) {
    coded.push_back(byte);
    if (byte == 255) coded.push_back(0);
  }
}

inline Bytes wsq_coded(const Grid<double>& subband, double bin_width) {
  Bytes coded;
  int zeros = 0;
  const auto end_run = [&] {
    if (zeros > 100) wsq_put(coded, zeros > 255 ? 106 : 105, big(zeros, zeros > 255 ? 2 : 1));
    if (zeros > 0 && zeros <= 100) wsq_put(coded, zeros);
    zeros = 0;
  };
  for (const double value : subband.values) {
    const auto index = static_cast<int>(std::lround(value / bin_width));
    const int size = std::abs(index);
    if (index == 0) {
      ++zeros;
      continue;
    }
    end_run();
    if (size <= 73) wsq_put(coded, 180 + index);
    if (size > 73)
      wsq_put(coded, (size > 255 ? 103 : 101) + (index < 0 ? 1 : 0), big(size, size > 255 ? 2 : 1));
  }
  end_run();
  return coded;
}

inline Bytes wsq_file(const Grid<std::uint8_t>& picture, const WsqOptions& options = {}) {
  const auto decimal = [](double value, std::uint8_t places, int bytes = 2) {
    return join({{places}, big(std::llround(value * std::pow(10, places)), bytes)});
  };
  Bytes filters = options.even_filters ? Bytes{2, 6} : Bytes{9, 7};
  for (const auto& half : wsq_filters(options.even_filters)) {
    for (const double tap : half)
      filters = join({filters, big(tap < 0 ? 1 : 0, 1), decimal(std::abs(tap), 9, 4)});
  }
  constexpr double kMean = 128;
  constexpr double kScale = 0.5;
  std::vector<Grid<double>> subbands;
  wsq_analyse(map_pixels([](double value) { return (value - kMean) / kScale; }, picture), 0, 0, 32,
              options.even_filters, subbands);
  Bytes quantizers = decimal(0.5, 1);
  Bytes coded;
  for (int band = 0; band < std::ssize(subbands); ++band) {
    const double bin_width = band < options.subbands ? options.bin_width / kScale : 0;
    quantizers = join({quantizers, decimal(bin_width, 2), decimal(bin_width, 2)});
    if (bin_width > 0) coded = join({coded, wsq_coded(subbands[band], bin_width)});
    if (options.restarts) coded = join({coded, big(0xffb0 + band % 8, 2)});
  }
  Bytes symbols(254);
  std::iota(symbols.begin(), symbols.end(), 1);
  return join({{0xff, 0xa0},
               jpeg_segment(0xa8, bytes_of("a comment")),
               jpeg_segment(0xa4, filters),
               jpeg_segment(0xa5, quantizers),
               jpeg_segment(0xa2, join({{0, 255},
                                        big(picture.height, 2),
                                        big(picture.width, 2),
                                        decimal(kMean, 2),
                                        decimal(kScale, 4),
                                        Bytes(3)})),
               jpeg_segment(0xa6, join({{1}, Bytes(7), {254}, Bytes(8), symbols})),
               jpeg_segment(0xa3, {1}),
               coded,
               {0xff, 0xa1}});
}

}  // namespace topoprint::test

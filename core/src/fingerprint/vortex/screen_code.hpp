#pragma once

#include <array>
#include <cstdint>

#include "fingerprint/vortex/screen.hpp"

/// Lengths are in fifths of the print's mean ridge period, so a code is the same at any resolution.
namespace topoprint::vortex {

constexpr std::size_t kCodedVortices = 48;

constexpr std::size_t kFlowPoints = 20;
/// Angles over a half turn. The level after the last stands for no ridges.
constexpr int kFlowLevels = 31;
constexpr std::size_t kFlowRows = kFlowPoints * (kFlowLevels + 1);

constexpr std::size_t kCodedNeighbours = 10;
/// A neighbour's name is its cell in a square around the vortex, and its direction.
constexpr int kNeighbourCells = 32;
constexpr int kNeighbourDirections = 8;
constexpr std::size_t kNeighbourRows = kNeighbourCells * kNeighbourCells * kNeighbourDirections;

/// Places are coded in steps of this length.
constexpr float kPlaceStep = 2;

/// One vortex of a code. The corner cell lies out of reach, so the name 0 stands for no neighbour.
struct CodedVortex {
  std::uint8_t x = 0;
  std::uint8_t y = 0;
  std::uint16_t direction = 0;  ///< An index into the compass.
  std::array<std::uint16_t, kCodedNeighbours> neighbours{};
  std::array<std::uint8_t, kFlowPoints> flow{};
};

/// The support of the best pose between a probe and a code.
float best_support(const VortexProbe::Row* table, const VortexProbe::Frames& probe,
                   std::span<const std::uint8_t> code);

}  // namespace topoprint::vortex

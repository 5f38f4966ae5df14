#include <map>
#include <string>

#include "image/resample.hpp"
#include "prints.hpp"
#include "support/overlays.hpp"

namespace topoprint::test {
namespace {

constexpr Pixel kCorner{80, 120};

GrayImage sample(int finger, int impression = 0) {
  return gray_print({.finger = finger, .impression = impression, .quality = 0.8F});
}

void expect_within(const FoundVortexPrint& found, Pixel corner, const GrayImage& print) {
  constexpr int kSlack = 25;  // An outline lies two and a half ridges beyond the finger.
  EXPECT_GT(found.corner.x, corner.x - kSlack);
  EXPECT_GT(found.corner.y, corner.y - kSlack);
  EXPECT_LT(found.corner.x + found.width, corner.x + print.width + kSlack);
  EXPECT_LT(found.corner.y + found.height, corner.y + print.height + kSlack);
}

TEST(VortexFingers, TheFingerAloneIsDescribed) {
  const std::map<std::string, Sheet> sheets{
      {"text", text_sheet(700, 560, 22, {8, 42, 76, 460, 494})},
      {"box", box_sheet(460, 540, 50)},
      {"wavy", wavy_sheet(480, 540, 0.4F)},
      {"leftover", leftover_sheet(700, 540, sample(9), {340, 100}, 0.3F)}};
  const GrayImage print = sample(1);
  const VortexPrint mate = extract_vortex_print(sample(1, 1));
  for (const auto& [name, sheet] : sheets) {
    SCOPED_TRACE(name);
    const auto found = extract_vortex_prints(lay_on(sheet, print, kCorner));
    ASSERT_EQ(found.size(), 1U);
    expect_within(found[0], kCorner, print);
    EXPECT_GT(plain_score(found[0].print, mate), kClearMatch);
    EXPECT_LT(plain_score(found[0].print, extract_vortex_print(lay_on(sheet, sample(2), kCorner))),
              kClearMatch);
  }
}

TEST(VortexFingers, AFingerIsFoundUnderABolderPattern) {
  const GrayImage faint = map_pixels([](float shade) { return 200 + shade / 5; }, sample(1));
  const auto found = extract_vortex_prints(lay_on(wavy_sheet(480, 540, 0.4F), faint, kCorner));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_GT(plain_score(found[0].print, extract_vortex_print(sample(1, 1))), kClearMatch);
}

TEST(VortexFingers, ALeftoverThatIsTakenForPartOfTheFingerIsNoEvidence) {
  const auto beside_leftover = [](const GrayImage& print, Pixel shift) {
    const Sheet sheet = leftover_sheet(520, 400, sample(9), {190 + shift.x, 40 + shift.y}, 0.6F);
    return extract_vortex_print(lay_on(sheet, print, {30 + shift.x, 40 + shift.y}));
  };
  const VortexPrint owner = beside_leftover(sample(1), {});
  ASSERT_GT(plain_score(owner, extract_vortex_print(sample(9, 1))), kClearMatch);
  EXPECT_GT(plain_score(owner, owner), kClearMatch);
  // On the platen it stays in place, and on paper it moves with the sheet.
  for (const Pixel shift : {Pixel{}, Pixel{-23, 17}}) {
    SCOPED_TRACE(shift.x);
    EXPECT_LT(plain_score(owner, beside_leftover(sample(2), shift)), kClearMatch);
    const VortexPrint mate = beside_leftover(sample(1, 1), shift);
    EXPECT_GT(plain_score(owner, mate), kClearMatch);
    const VortexMatch match = match_vortex_prints(mate, owner);
    for (const VortexPair& pair : match.pairs) {
      const Point from = match.placement.to_grid(place_of(mate.vortices.at(pair.a)));
      const Point to =
          match.warp(static_cast<int>(std::lround(from.x)), static_cast<int>(std::lround(from.y)));
      EXPECT_LT(distance_between(to, place_of(owner.vortices.at(pair.b))), 25);
    }
  }
}

TEST(VortexFingers, APrintIsFoundOnAPageOfText) {
  const GrayImage print = sample(1);
  const Sheet page = text_sheet(1600, 2000, 34, {100, 160, 220, 280, 340, 400, 460, 520});
  const auto found = extract_vortex_prints(lay_on(page, print, {1000, 1500}));
  ASSERT_EQ(found.size(), 1U);
  expect_within(found[0], {1000, 1500}, print);
}

TEST(VortexFingers, EachFingerOfASlapIsFoundOnce) {
  const std::array<Pixel, 4> corners{{{20, 260}, {330, 60}, {640, 20}, {950, 200}}};
  GrayImage slap(1280, 640, 255);
  for (int i = 0; i < 4; ++i)
    slap = map_pixels([](float a, float b) { return std::min(a, b); }, slap,
                      lay_on(Sheet(1280, 640, 1), sample(i + 1), corners[i]));
  auto found = extract_vortex_prints(slap);
  ASSERT_EQ(found.size(), 4U);
  EXPECT_EQ(found[0].print.descriptors, extract_vortex_print(slap).descriptors);
  EXPECT_EQ(found[2].print.descriptors, trace_vortex_stages(slap, {}, 2).print.descriptors);
  EXPECT_EQ(error_code_of([&] { trace_vortex_stages(slap, {}, 4); }), ErrorCode::invalid_argument);
  std::ranges::sort(found, {}, [](const FoundVortexPrint& one) { return one.corner.x; });
  for (int i = 0; i < 4; ++i) {
    expect_within(found[i], corners[i], sample(i + 1));
    EXPECT_GT(plain_score(found[i].print, extract_vortex_print(sample(i + 1, 1))), kClearMatch) << i;
  }
}

}  // namespace
}  // namespace topoprint::test

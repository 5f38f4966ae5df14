#include "synthetic/photo.hpp"

#include "support/data.hpp"

namespace topoprint {
namespace {

const GrayImage& print() {
  static const GrayImage made = to_gray(synthesize_print());
  return made;
}

TEST(RenderPhoto, TheSeedAloneChoosesThePicture) {
  const auto render = [](std::uint64_t seed) {
    return render_photo(print(), {.seed = seed, .width = 120, .height = 90});
  };
  EXPECT_EQ(render(1), render(1));
  EXPECT_NE(render(1), render(2));
}

TEST(RenderPhoto, DarkerSkinIsDarker) {
  const auto middle = [](float skin) {
    return render_photo(print(), {.width = 120, .height = 90, .skin = skin, .pose = PrintPose{}})(60, 45);
  };
  EXPECT_GT(middle(0), middle(0.5F) + 20);
  EXPECT_GT(middle(0.5F), middle(1) + 20);
}

TEST(RenderPhoto, RefusesOptionsOutOfRange) {
  for (const SyntheticPhotoOptions& options : {SyntheticPhotoOptions{.skin = 2},
                                               {.size = 0},
                                               {.pose = PrintPose{.degrees = 999}},
                                               {.quality = -1}}) {
    EXPECT_EQ(test::error_code_of([&] { render_photo(print(), options); }), ErrorCode::invalid_argument);
  }
}

}  // namespace
}  // namespace topoprint

#include "checks.hpp"
#include "codecs/codecs.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  const auto image = test::unless_refused([&] { return codecs::decode_wsq({data, size}); });
  if (image) ArrayView(*image).check();
  return 0;
}

#include <algorithm>
#include <vector>

#include "checks.hpp"
#include "topoprint/image/decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  constexpr std::string_view kSignature = "\x93NUMPY";
  std::vector<std::uint8_t> file(data, data + size);
  std::copy_n(kSignature.begin(), std::min(kSignature.size(), size), file.begin());
  const auto array = test::unless_refused([&] { return decode_array(file); });
  if (!array) return 0;
  ArrayView(*array).check();
  test::check(array->shape.size() <= size, "an array has no more values than its file has bytes");
  return 0;
}

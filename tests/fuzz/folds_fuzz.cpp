#include <cstdint>
#include <string>

#include "checks.hpp"
#include "study/folds_csv.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  const std::string text(data, data + size);
  const auto folds = test::unless_refused([&] { return parse_folds(text); });
  if (!folds) return 0;
  test::check(!folds->empty(), "folds list an identity");
  for (const auto& [identity, fold] : *folds) {
    test::check(!identity.empty() && identity == fold_key(identity), "an identity can be looked up");
    test::check(fold >= 0, "a fold is not negative");
  }
  test::check(parse_folds(text + "\r\n") == *folds, "a last line ending changes nothing");
  return 0;
}

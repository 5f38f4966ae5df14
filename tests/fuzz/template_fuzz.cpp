#include <zlib.h>

#include <cmath>
#include <cstdint>

#include "checks.hpp"
#include "matching/template_formats.hpp"
#include "topoprint/matching/gallery.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace topoprint;
  // The checksum is made right, so that the search gets past it.
  ByteWriter file;
  file.append({data, size});
  file.put(static_cast<std::uint32_t>(crc32_z(0, data, size)));
  const auto read = test::unless_refused([&] { return Template::from_bytes(file.bytes); });
  if (!read) return 0;
  for (const char* method : {"", "fusion"}) {
    const Matcher matcher({.method = method});
    const auto verdict = test::unless_refused([&] { return matcher.verify(*read, *read); });
    if (!verdict) continue;
    test::check(std::isfinite(verdict->score) && verdict->fmr > 0 && verdict->fmr <= 1,
                "a verdict has a score and a rate");
    test::unless_refused([&] { return format_template(*read, TemplateFormat::iso, matcher); });
    Gallery gallery(matcher);
    gallery.add("subject", *read);
    test::check(gallery.search(*read).at(0).verdict.score == verdict->score,
                "a search scores as verify does");
  }
  return 0;
}

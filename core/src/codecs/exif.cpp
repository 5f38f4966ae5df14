#include "codecs/codecs.hpp"

namespace topoprint::codecs {

int exif_orientation(Bytes exif) {
  constexpr std::uint32_t kOrientationTag = 274;
  constexpr int kEntryBytes = 12;
  if (exif.size() < 8) return 1;
  const ByteReader reader{exif, "EXIF", exif[0] == 'M'};
  const std::uint64_t directory = reader.number(4, 4);
  for (std::uint64_t i = 0, entry = directory + 2; entry + kEntryBytes <= exif.size();
       ++i, entry += kEntryBytes) {
    if (i == reader.number(directory, 2)) break;
    if (reader.number(entry, 2) != kOrientationTag) continue;
    const auto orientation = static_cast<int>(reader.number(entry + 8, 2));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
  }
  return 1;
}

}  // namespace topoprint::codecs

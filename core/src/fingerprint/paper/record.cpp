#include "fingerprint/paper/record.hpp"

#include "fingerprint/paper/enhancement.hpp"
#include "topoprint/image/distance_transform.hpp"

namespace topoprint {
namespace {

constexpr std::size_t kMapBytes = kPaperSide * kPaperSide / 8;

}  // namespace

Bytes paper_record_bytes(const PaperRecord& record) {
  ByteWriter out;
  out.put(record.ridge_spacing);
  out.put(static_cast<std::uint16_t>(record.anchors.size()));
  for (const auto [x, y] : record.anchors) {
    out.put(static_cast<std::uint8_t>(x));
    out.put(static_cast<std::uint8_t>(y));
  }
  Bytes bits(kMapBytes);
  for (std::size_t i = 0; i < kMapBytes; ++i) {
    for (int bit = 0; bit < 8; ++bit) bits[i] |= (record.ridge_map.values[8 * i + bit] != 0 ? 1 : 0) << bit;
  }
  out.append(bits);
  return std::move(out.bytes);
}

PaperRecord read_paper_record(std::span<const std::uint8_t> bytes) {
  ByteReader in{bytes};
  PaperRecord record{.ridge_map = Mask(kPaperSide, kPaperSide), .ridge_spacing = in.get<float>()};
  record.anchors.resize(in.get<std::uint16_t>());
  for (Pixel& anchor : record.anchors) anchor = {in.get<std::uint8_t>(), in.get<std::uint8_t>()};
  expect_sound_template(in.rest.size() == kMapBytes);
  for (std::size_t i = 0; i < record.ridge_map.size(); ++i)
    record.ridge_map.values[i] = in.rest[i / 8] >> i % 8 & 1;
  return record;
}

PaperFeatures::PaperFeatures(const PaperStages& stages, Bytes record, float spacing)
    : ridge_spacing(spacing),
      distance_50(distance_vector_50(stages)),
      betti(betti_vector(stages)),
      persistence_image(persistence_image_vector(stages)),
      lpot(lpot_features(stages)),
      record_(std::move(record)) {
  const auto full = topolr_vector(stages);
  for (std::size_t variant = 0; variant < topolr.size(); ++variant)
    topolr[variant] = topolr_subset(full, static_cast<TopoLrVariant>(variant));
}

const std::vector<float>& PaperFeatures::distance_150() const {
  std::call_once(made_150_, [this] {
    const Mask ridges = read_paper_record(record_).ridge_map;
    const Mask valleys = map_pixels([](std::uint8_t ridge) -> std::uint8_t { return 1 - ridge; }, ridges);
    distance_150_ = distance_vector_150({.ridge = {.distance = distance_transform(ridges)},
                                         .valley = {.distance = distance_transform(valleys)}});
  });
  return distance_150_;
}

}  // namespace topoprint

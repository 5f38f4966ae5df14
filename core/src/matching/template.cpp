// The layout is in docs/templates.md.
#include <algorithm>
#include <array>

#include "base/crc32.hpp"
#include "base/limits.hpp"
#include "matching/template_data.hpp"

namespace topoprint {
namespace {

/// As in PNG, the first byte is not text, and the line ends show a transfer that changed them.
constexpr std::array<std::uint8_t, 8> kSignature{0x89, 'T', 'P', 'T', '\r', '\n', 0x1a, '\n'};
constexpr std::size_t kMostCaptures = 64;

void write_capture(const MeasuredCapture& measured, ByteWriter& out) {
  const Capture& capture = measured.capture;
  out.put(static_cast<std::uint8_t>(capture.kind));
  out.put<std::uint8_t>(capture.mirrored ? 1 : 0);
  for (const std::int32_t bound : {capture.corner.x, capture.corner.y, capture.width, capture.height})
    out.put(bound);
  out.put(static_cast<std::uint8_t>(measured.parts.size()));
  for (const Part& part : measured.parts) {
    out.put_name(part.extractor);
    out.put(static_cast<std::uint16_t>(part.revision));
    out.put_name(part.settings);
    out.put(static_cast<std::uint32_t>(part.bytes.size()));
    out.append(part.bytes);
  }
}

int read_bound(ByteReader& in) {
  const auto bound = in.get<std::int32_t>();
  expect_sound_template(std::abs(std::int64_t{bound}) <= std::int64_t{limits::kPixels});
  return bound;
}

MeasuredCapture read_capture(ByteReader& in) {
  const auto kind = in.get<std::uint8_t>();
  const auto mirrored = in.get<std::uint8_t>();
  expect_sound_template(kind < kCaptureKinds.size() && mirrored <= 1);
  MeasuredCapture measured{.capture = {.kind = static_cast<CaptureKind>(kind), .mirrored = mirrored != 0}};
  Capture& capture = measured.capture;
  for (int* bound : {&capture.corner.x, &capture.corner.y, &capture.width, &capture.height})
    *bound = read_bound(in);
  measured.parts.resize(in.get<std::uint8_t>());
  for (Part& part : measured.parts) {
    part.extractor = in.get_name();
    part.revision = in.get<std::uint16_t>();
    part.settings = in.get_name();
    const auto bytes = in.take(in.get<std::uint32_t>());
    part.bytes.assign(bytes.begin(), bytes.end());
    part.cache = std::make_shared<DerivedCache>();
  }
  return measured;
}

}  // namespace

const Part* MeasuredCapture::find(std::string_view extractor) const {
  const auto found = std::ranges::find(parts, extractor, &Part::extractor);
  return found == parts.end() ? nullptr : &*found;
}

Template::Template(TemplateData data) : data_(std::make_shared<const TemplateData>(std::move(data))) {
  require(!data_->captures.empty() && data_->captures.size() <= kMostCaptures,
          "a template holds from 1 to 64 captures");
}

bool Template::has_signature(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t kBeforeLineEnds = 4;
  return bytes.size() >= kBeforeLineEnds &&
         std::ranges::equal(bytes.first(kBeforeLineEnds), std::span(kSignature).first(kBeforeLineEnds));
}

Template Template::from_bytes(std::span<const std::uint8_t> bytes) {
  if (!has_signature(bytes))
    throw Error(ErrorCode::unsupported_format, "not a Topoprint template; make one with extract");
  ByteReader in{bytes};
  expect_sound_template(std::ranges::equal(in.take(kSignature.size()), kSignature));
  if (const auto version = in.get<std::uint16_t>(); version > kTemplateFormatVersion) {
    throw Error(ErrorCode::unsupported_format, "the template has format version " + std::to_string(version) +
                                                   ", and this release reads up to " +
                                                   std::to_string(kTemplateFormatVersion) +
                                                   "; use a newer Topoprint");
  }
  constexpr std::size_t kCrcBytes = sizeof(std::uint32_t);
  expect_sound_template(ByteReader{bytes.last(kCrcBytes)}.get<std::uint32_t>() ==
                        crc32(bytes.first(bytes.size() - kCrcBytes)));

  TemplateData data{.checksum = in.get<std::uint64_t>(), .width = read_bound(in), .height = read_bound(in)};
  const auto captures = in.get<std::uint8_t>();
  expect_sound_template(captures >= 1 && captures <= kMostCaptures);
  while (data.captures.size() < captures) data.captures.push_back(read_capture(in));
  expect_sound_template(in.rest.size() == kCrcBytes && !data.captures.front().capture.mirrored);
  return Template(std::move(data));
}

std::vector<std::uint8_t> Template::to_bytes() const {
  ByteWriter out;
  out.append(kSignature);
  out.put<std::uint16_t>(kTemplateFormatVersion);
  out.put(data_->checksum);
  for (const std::int32_t side : {data_->width, data_->height}) out.put(side);
  out.put(static_cast<std::uint8_t>(data_->captures.size()));
  for (const MeasuredCapture& capture : data_->captures) write_capture(capture, out);
  out.put(crc32(out.bytes));
  return std::move(out.bytes);
}

std::vector<Capture> Template::captures() const {
  std::vector<Capture> captures(data_->captures.size());
  std::ranges::transform(data_->captures, captures.begin(), &MeasuredCapture::capture);
  return captures;
}

Template without_cache(const Template& source) {
  TemplateData data = source.data();
  for (MeasuredCapture& capture : data.captures) {
    for (Part& part : capture.parts) part.cache = nullptr;
  }
  return Template(std::move(data));
}

}  // namespace topoprint

#include "topoprint/image/decode.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "codecs/codecs.hpp"

namespace topoprint {
namespace {

using namespace std::string_view_literals;

struct Codec {
  std::string_view signature;
  Image (*decode)(codecs::Bytes);
  Array (*decode_array)(codecs::Bytes) = nullptr;  ///< For a format that holds more than an `Image` can.
};

Image decode_npy_image(codecs::Bytes bytes) { return to_image(codecs::decode_npy(bytes)); }

constexpr auto kCodecs = std::to_array<Codec>({
    {"\x89PNG", codecs::decode_png},
    {"\xff\xd8", codecs::decode_jpeg},
    {"II*\0"sv, codecs::decode_tiff, codecs::decode_tiff_array},
    {"MM\0*"sv, codecs::decode_tiff, codecs::decode_tiff_array},
    {"II+\0"sv, codecs::decode_tiff, codecs::decode_tiff_array},
    {"MM\0+"sv, codecs::decode_tiff, codecs::decode_tiff_array},
    {"\xff\xa0\xff", codecs::decode_wsq},
    {"\x93NUMPY", decode_npy_image, codecs::decode_npy},
    {"BM", codecs::decode_bmp},
    {"P1", codecs::decode_netpbm},
    {"P2", codecs::decode_netpbm},
    {"P3", codecs::decode_netpbm},
    {"P4", codecs::decode_netpbm},
    {"P5", codecs::decode_netpbm},
    {"P6", codecs::decode_netpbm},
});

/// A format that is recognised only so that the refusal can name it.
struct ForeignFormat {
  std::size_t offset;  ///< Of the signature.
  std::string_view signature;
  std::string_view name;
  std::string_view remedy = "convert it to PNG";
};

constexpr std::size_t kAnywhere = std::string_view::npos;
constexpr std::size_t kSniffedBytes = 1024;

constexpr auto kForeignFormats = std::to_array<ForeignFormat>({
    {8, "WEBP", "WebP"},
    {4, "ftypavi", "AVIF"},
    {4, "ftyphe", "HEIC", "convert it to PNG or JPEG"},
    {4, "ftypmif1", "HEIC or AVIF", "convert it to PNG or JPEG"},
    {4, "ftyp", "video", "save one frame as PNG"},
    {4, "jP  ", "JPEG 2000"},
    {0, "\xff\x4f\xff\x51", "JPEG 2000"},
    {4, "JXL ", "JPEG XL"},
    {0, "\xff\x0a", "JPEG XL"},
    {0, "GIF8", "GIF"},
    {0, "8BPS", "Photoshop PSD"},
    {0, "P7\n", "PAM"},
    {0, "Pf\n", "PFM", "convert it to float TIFF"},
    {0, "PF\n", "PFM", "convert it to float TIFF"},
    {0, "\x76\x2f\x31\x01", "OpenEXR", "convert it to float TIFF"},
    {0, "#?RADIANCE", "Radiance HDR", "convert it to float TIFF"},
    {0, "SIMPLE  =", "FITS", "convert it to TIFF"},
    {344, "n+1\0"sv, "NIfTI", "convert it to .npy or a TIFF stack"},
    {0, "NRRD0", "NRRD", "convert it to .npy or a TIFF stack"},
    {0, "\x89HDF", "HDF5", "save the array in it as .npy"},
    {128, "DICM", "DICOM", "convert it to 16-bit PNG"},
    {0, "%PDF", "PDF", "export the image in it as PNG"},
    {0, "FIR\0"sv, "an ISO 19794-4 finger record", "export the image in it as PNG"},
    {0, "1.001:", "an ANSI/NIST record", "export the image in it as PNG"},
    {0, "1.01:", "an ANSI/NIST record", "export the image in it as PNG"},
    {0, "FMR\0"sv, "a minutiae template", "use the image that it came from, as PNG"},
    {0, "SQLite format", "a gallery as an image", "give the image first, and then the gallery"},
    {0, "PK\x03\x04", "a ZIP archive", "unpack it first"},
    {0, "\x1f\x8b", "a gzip archive", "unpack it first"},
    {0, "version https://git-lfs", "a Git LFS pointer", "fetch the image with git lfs pull"},
    {kAnywhere, "<html", "an HTML page", "save the image itself, as PNG"},
    {kAnywhere, "<svg", "SVG"},
});

Error refusal(std::string_view start) {
  for (const ForeignFormat& format : kForeignFormats) {
    const std::size_t at = format.offset == kAnywhere ? start.find(format.signature) : format.offset;
    if (at < start.size() && start.substr(at).starts_with(format.signature)) {
      return codecs::unsupported(format.name, format.remedy);
    }
  }
  return codecs::unknown_format();
}

const Codec& codec_of(codecs::Bytes bytes) {
  if (bytes.empty()) throw Error(ErrorCode::corrupt_file, "the file is empty");
  if (bytes.size() > limits::kFileBytes) {
    throw Error(ErrorCode::limit_exceeded,
                "the file is larger than the limit of " + std::to_string(limits::kFileBytes >> 20) + " MiB");
  }
  const std::string_view start = codecs::as_text(bytes).substr(0, kSniffedBytes);
  for (const Codec& codec : kCodecs) {
    if (start.starts_with(codec.signature)) return codec;
  }
  throw refusal(start);
}

}  // namespace

std::string codecs::as_cause(std::string_view message) {
  std::string cause(message.substr(std::min(message.find_first_not_of(": "), message.size())));
  for (char& letter : cause)
    letter = letter < ' ' || letter > '~' ? ' ' : static_cast<char>(std::tolower(letter));
  return cause;
}

bool has_image_signature(std::span<const std::uint8_t> bytes) {
  return std::ranges::any_of(
      kCodecs, [&](const Codec& codec) { return codecs::as_text(bytes).starts_with(codec.signature); });
}

Image decode_image(std::span<const std::uint8_t> bytes) { return codec_of(bytes).decode(bytes); }

Array decode_array(std::span<const std::uint8_t> bytes) {
  const Codec& codec = codec_of(bytes);
  return codec.decode_array != nullptr ? codec.decode_array(bytes) : to_array(codec.decode(bytes));
}

}  // namespace topoprint

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <new>
#include <vector>

// These need FILE, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "codecs/codecs.hpp"
#include "codecs/rearrange.hpp"
#include "codecs/samples.hpp"

namespace topoprint::codecs {
namespace {

/// Each scan passes over the whole picture, however few bytes it has. Encoders write about ten.
constexpr int kMaxScans = 100;
constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kLosslessFrame = 0xc3;
constexpr int kJpegLsFrame = 0xf7;

/// libjpeg carries on after these, with pixels that it has made up.
bool spoils_pixels(int warning) {
  return warning != JWRN_EXTRANEOUS_DATA && warning != JWRN_JFIF_MAJOR && warning != JWRN_ADOBE_XFORM &&
         warning != JWRN_NOT_SEQUENTIAL;
}

/// A libjpeg decompressor whose errors are thrown instead of printed.
class Decompressor {
 public:
  Decompressor() {
    info.err = jpeg_std_error(&errors_);
    info.client_data = this;
    errors_.error_exit = stop;
    errors_.emit_message = on_message;
    progress_.progress_monitor = on_progress;
  }
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  ~Decompressor() { jpeg_destroy_decompress(&info); }

  void read_header(Bytes bytes) {
    call([&] {
      jpeg_create_decompress(&info);
      info.progress = &progress_;
      jpeg_mem_src(&info, bytes.data(), bytes.size());
      jpeg_save_markers(&info, kExifMarker, 0xffff);
      jpeg_read_header(&info, TRUE);
    });
    check_header();
  }

  void read_pixels(J_COLOR_SPACE color, std::uint8_t* target) {
    info.out_color_space = color;
    info.do_block_smoothing = FALSE;
    call([&] {
      jpeg_start_decompress(&info);
      const std::size_t row_bytes = std::size_t{info.output_width} * info.output_components;
      while (info.output_scanline < info.output_height) {
        JSAMPROW row = target + info.output_scanline * row_bytes;
        jpeg_read_scanlines(&info, &row, 1);
      }
      jpeg_finish_decompress(&info);
    });
  }

  jpeg_decompress_struct info{};

 private:
  /// libjpeg leaves `steps` by a jump, so they may hold nothing with a destructor.
  void call(const auto& steps) {
    if (setjmp(landing_) != 0) fail();
    steps();
  }

  void check_header() const {
    if (info.image_width == 0) return;
    if (info.image_height == 0) throw unsupported("a JPEG that gives its height last (DNL)");
    if (info.data_precision != 8) throw unsupported(std::to_string(info.data_precision) + "-bit JPEG");
    check_image_size(info.image_width, info.image_height);
  }

  [[noreturn]] void fail() {
    const int code = errors_.msg_code;
    if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (code == JERR_SOF_UNSUPPORTED || code == JTRC_SOF) throw unsupported("lossless or hierarchical JPEG");
    if (code == JERR_UNKNOWN_MARKER && info.unread_marker == kJpegLsFrame) throw unsupported("JPEG-LS");
    check_header();
    if (code == JWRN_JPEG_EOF) throw truncated("JPEG");
    if (info.input_scan_number > kMaxScans) throw corrupt("JPEG", "it has too many scans");
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info), message.data());
    throw corrupt("JPEG", as_cause(message.data()));
  }

  static Decompressor& owner(j_common_ptr common) { return *static_cast<Decompressor*>(common->client_data); }

  [[noreturn]] static void stop(j_common_ptr common) { std::longjmp(owner(common).landing_, 1); }

  static void on_message(j_common_ptr common, int level) {
    const jpeg_error_mgr& message = *common->err;
    // Only some versions of the library read lossless files, and every target must agree.
    const bool lossless = message.msg_code == JTRC_SOF && message.msg_parm.i[0] == kLosslessFrame;
    if (lossless || (level < 0 && spoils_pixels(message.msg_code))) stop(common);
  }

  static void on_progress(j_common_ptr common) {
    if (owner(common).info.input_scan_number > kMaxScans) stop(common);
  }

  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf landing_{};
};

/// From the first block of EXIF data, as browsers take it.
int orientation_of(const jpeg_decompress_struct& info) {
  constexpr std::string_view kExifPrefix{"Exif\0\0", 6};
  for (const jpeg_marker_struct* marker = info.marker_list; marker != nullptr; marker = marker->next) {
    const Bytes data(marker->data, marker->data_length);
    if (as_text(data).starts_with(kExifPrefix)) return exif_orientation(data.subspan(kExifPrefix.size()));
  }
  return 1;
}

}  // namespace

Image decode_jpeg(Bytes bytes) {
  Decompressor jpeg;
  jpeg.read_header(bytes);
  const auto width = static_cast<int>(jpeg.info.image_width);
  const auto height = static_cast<int>(jpeg.info.image_height);
  const int orientation = orientation_of(jpeg.info);
  if (jpeg.info.num_components != 4) {
    // A colour file stores its luma apart, so the other two channels are never transformed.
    Grid<std::uint8_t> luma(width, height);
    jpeg.read_pixels(JCS_GRAYSCALE, luma.values.data());
    return upright(std::move(luma), orientation);
  }
  const SampleLayout layout{.width = width,
                            .height = height,
                            .channels = 4,
                            .color = SampleColor::cmyk,
                            .orientation = orientation};
  std::vector<std::uint8_t> inks(layout.checked_bytes());
  jpeg.read_pixels(JCS_CMYK, inks.data());
  // Writers follow Photoshop, for which 255 is no ink.
  for (std::uint8_t& ink : inks) ink = 255 - ink;
  return image_from_samples(inks, layout);
}

}  // namespace topoprint::codecs

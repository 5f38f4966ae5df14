#include "codecs/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <new>

#include "base/limits.hpp"

namespace topoprint::codecs {
namespace {

/// Tells libtiff not to pass a message on to its own handler, which prints it.
constexpr int kHandled = 1;

std::string one_line(const char* format, va_list arguments) {
  std::array<char, 160> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  return as_cause(text.data());
}

}  // namespace

TiffFile::TiffFile(Bytes bytes) : bytes_(bytes) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::kFileBytes);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->bytes_.size(); };
  handle_.reset(
      TIFFClientOpenExt("", "rm", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
  if (!handle_) throw failure();
  read_past_end_ = false;
  accept_page(true);
}

void TiffFile::turn_to(std::uint64_t offset) {
  if (offset != TIFFCurrentDirOffset(handle())) accept_page(TIFFSetSubDirectory(handle(), offset) != 0);
}

bool TiffFile::turn_to_next() {
  if (TIFFLastDirectory(handle()) != 0) return false;
  // A page that is cut short would pass for the last one.
  accept_page(TIFFReadDirectory(handle()) != 0 && !read_past_end_);
  return true;
}

void TiffFile::accept_page(bool readable) {
  if (!readable) throw failure();
  // Faults in tags that libtiff could do without are no reason to refuse the pixels.
  damaged_ = false;
  read_past_end_ = false;
}

Error TiffFile::failure() const { return read_past_end_ ? truncated("TIFF") : corrupt("TIFF", message_); }

tmsize_t TiffFile::read(thandle_t self, void* target, tmsize_t count) {
  auto& file = *static_cast<TiffFile*>(self);
  const auto rest = file.bytes_.subspan(std::min<std::uint64_t>(file.position_, file.bytes_.size()));
  const auto available = std::min(count, static_cast<tmsize_t>(rest.size()));
  file.read_past_end_ |= available < count;
  std::copy_n(rest.begin(), available, static_cast<std::uint8_t*>(target));
  file.position_ += available;
  return available;
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int origin) {
  auto& file = *static_cast<TiffFile*>(self);
  if (origin == SEEK_CUR) offset += file.position_;
  if (origin == SEEK_END) offset += file.bytes_.size();
  return file.position_ = offset;
}

int TiffFile::on_error(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                       va_list arguments) {
  auto& file = *static_cast<TiffFile*>(self);
  file.message_ = one_line(format, arguments);
  file.damaged_ = true;
  return kHandled;
}

int TiffFile::on_warning(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                         va_list arguments) {
  auto& file = *static_cast<TiffFile*>(self);
  const std::string message = one_line(format, arguments);
  if (message.starts_with("premature") || message.starts_with("corrupt jpeg data: premature")) {
    file.message_ = message;
    file.damaged_ = true;
  }
  return kHandled;
}

}  // namespace topoprint::codecs

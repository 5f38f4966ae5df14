#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "topoprint/base/names.hpp"
#include "topoprint/image/grid.hpp"

namespace topoprint {

/// Templates store these numbers.
enum class CaptureKind : std::uint8_t {
  scan = 0,   ///< A fingerprint from a sensor, or in ink.
  photo = 1,  ///< A photo of a fingertip.
  eye = 2,    ///< A photo of an eye.
  strip = 3,  ///< An iris, already unwrapped.
};

inline constexpr std::array<Named<CaptureKind>, 4> kCaptureKinds{{{"scan", CaptureKind::scan},
                                                                  {"photo", CaptureKind::photo},
                                                                  {"eye", CaptureKind::eye},
                                                                  {"strip", CaptureKind::strip}}};

/// A finger or an eye that was found in an image.
struct Capture {
  CaptureKind kind = CaptureKind::scan;
  /// It is the capture before it, mirrored. A photo has both, since a front camera may have mirrored it.
  bool mirrored = false;
  Pixel corner;  ///< The top left of its bounds in the image.
  int width = 0;
  int height = 0;

  bool operator==(const Capture&) const = default;
};

struct TemplateData;

/// What was measured of the fingers or the eye in one image. It never changes, so copies are cheap.
/// A print can be redrawn from it, so it is personal data. See docs/templates.md.
class Template {
 public:
  explicit Template(TemplateData data);

  /// Whether a file begins as a template does.
  static bool has_signature(std::span<const std::uint8_t> bytes);
  /// Throws `corrupt_file` if it is damaged, and `unsupported_format` if it is no template or a later one.
  static Template from_bytes(std::span<const std::uint8_t> bytes);
  /// The same bytes on every platform.
  [[nodiscard]] std::vector<std::uint8_t> to_bytes() const;

  /// The main one first.
  [[nodiscard]] std::vector<Capture> captures() const;

  [[nodiscard]] const TemplateData& data() const { return *data_; }

 private:
  std::shared_ptr<const TemplateData> data_;
};

}  // namespace topoprint

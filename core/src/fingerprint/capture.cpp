#include "fingerprint/capture.hpp"

namespace topoprint {

std::vector<FingerCapture> find_fingers(const GrayImage& image, const VortexOptions& options) {
  return {{.width = image.width, .height = image.height, .print = extract_vortex_print(image, options)}};
}

}  // namespace topoprint

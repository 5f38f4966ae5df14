#include "fingerprint/image_diagram.hpp"

#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/resolution.hpp"
#include "image/resample.hpp"

namespace topoprint {

Mask enhance_print(const Image& image, std::optional<double> dpi) {
  check_dpi(dpi);
  return enhance_ridges(rescale(to_gray(image), kUsualDpi / dpi.value_or(kUsualDpi)));
}

Image filtration_of(Image image, const FiltrationOptions& options) {
  require(!options.threshold || (options.filtration != Filtration::gray && !options.enhance),
          "a threshold is only for the ridge and valley filtrations, without enhancement");
  if (options.enhance) return filtration_values(enhance_print(image), options.filtration);
  if (options.filtration == Filtration::gray) return image;
  return filtration_values(image, options.filtration, options.threshold);
}

ImageDiagram diagram_of(Image image, const FiltrationOptions& filtration, const PersistenceOptions& options) {
  const Image values = filtration_of(std::move(image), filtration);
  ImageDiagram diagram{.pairs = compute_persistence(values, options), .range = value_range(values)};
  std::tie(diagram.width, diagram.height) =
      std::visit([](const auto& grid) { return std::pair(grid.width, grid.height); }, values);
  return diagram;
}

}  // namespace topoprint

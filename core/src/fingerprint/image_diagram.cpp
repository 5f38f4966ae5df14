#include "fingerprint/image_diagram.hpp"

#include "fingerprint/paper/enhancement.hpp"
#include "fingerprint/resolution.hpp"

namespace topoprint {

Mask enhance_print(const Image& image, std::optional<double> dpi) {
  check_dpi(dpi);
  return ridges_at_500_dpi(to_gray(image), dpi.value_or(kUsualDpi));
}

std::optional<Array> filtration_of(const ArrayView& array, const FiltrationOptions& options,
                                   const std::optional<ArrayView>& mask) {
  require(!options.threshold || (options.filtration != Filtration::gray && !options.enhance),
          "a threshold is only for the ridge, valley and signed filtrations, without enhancement");
  if (options.enhance) {
    Array drawn = to_array(filtration_values(enhance_print(to_image(array)), Filtration::gray));
    return options.filtration == Filtration::gray ? std::move(drawn)
                                                  : distance_filtration(drawn, options.filtration, 0, mask);
  }
  if (options.filtration == Filtration::gray) return std::nullopt;
  return distance_filtration(array, options.filtration, options.threshold, mask);
}

Persistence persistence_of(const ArrayView& array, const FiltrationOptions& filtration,
                           const PersistenceOptions& options, const Execution& execution) {
  const auto values = filtration_of(array, filtration, options.mask);
  return compute_persistence(values ? ArrayView(*values) : array, options, execution);
}

ImageDiagram diagram_of(const ArrayView& array, const FiltrationOptions& filtration,
                        const PersistenceOptions& options, const Execution& execution) {
  const auto filtered = filtration_of(array, filtration, options.mask);
  const ArrayView values = filtered ? ArrayView(*filtered) : array;
  return describe_pairs(compute_persistence(values, options, execution), values, options);
}

}  // namespace topoprint

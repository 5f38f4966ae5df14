#include "arrays.hpp"

#include "input.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::cli {

Array read_array(const std::filesystem::path& path) { return decode_array(read_bytes(path)); }

void DiagramArguments::add_to(Command& command) {
  command.choice("--filtration", filtration.filtration, kFiltrations,
                 "Grey values (default), the distance to ridges or valleys, or their difference");
  command.choice("--complex", persistence.complex, kComplexes, "How pixels connect (default: cubical)");
  command.flag("--superlevel", persistence.superlevel, "Grow the set from the highest value down");
  command.number("--threshold", filtration.threshold,
                 "Ridges are the pixels at or below this (default: Otsu's)");
  command.flag("--enhance", filtration.enhance,
               "Take the enhanced fingerprint ridges instead of a threshold");
  command.text("--mask", mask, "An image or array of the same size; where it is 0, cells never enter");
  command.number("--min-persistence", min_persistence, "Keep only the pairs that live longer than this");
}

LoadedOptions::LoadedOptions(const DiagramArguments& arguments) : PersistenceOptions(arguments.persistence) {
  min_persistence = arguments.min_persistence.value_or(0);
  require(min_persistence >= 0, "--min-persistence must be 0 or more");
  if (arguments.mask.empty()) return;
  mask = mask_values_ = naming(arguments.mask, [&] { return read_array(arguments.mask); });
}

}  // namespace topoprint::cli

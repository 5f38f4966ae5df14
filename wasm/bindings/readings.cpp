#include "readings.hpp"

namespace topoprint::js {

IdentityOptions read_identity_options(const Argument& options) {
  IdentityOptions read;
  options["pattern"].read_if_given(read.pattern);
  options["identities"].read_if_given(read.range);
  if (options["labels"].given()) read.labels = parse_labels(options["labels"].as<std::string>());
  return read;
}

val to_js(const Reading& reading, std::size_t paths) {
  val identities = val::global("Array").new_(paths).call<val>("fill", val::null());
  for (std::size_t file = 0; file < reading.files.size(); ++file)
    identities.set(reading.sources[file], reading.files[file].identity);
  auto [summary, sentences, notes] = describe(reading);
  sentences.insert(sentences.end(), notes.begin(), notes.end());
  return object({{"pattern", reading.pattern},
                 {"summary", summary},
                 {"notes", array(sentences)},
                 {"identities", identities},
                 {"leftOut", array(reading.left_out)},
                 {"singles", array(reading.singles())}});
}

}  // namespace topoprint::js

#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "base/text.hpp"

namespace topoprint {

using Json = nlohmann::ordered_json;

/// One line. Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
inline std::string to_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Floats with no more digits than they need: as a double, 0.1F would print as 0.10000000149011612.
inline Json to_json(const std::vector<float>& values) {
  Json array = Json::array();
  for (const float value : values) array.push_back(Json::parse(shortest(value)));
  return array;
}

}  // namespace topoprint

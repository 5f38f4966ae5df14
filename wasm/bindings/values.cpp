#include "values.hpp"

#include <tuple>
#include <unordered_map>

#include "base/limits.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::js {
namespace {

constexpr double kLargestExactInteger = 0x1p53;

/// Keys are literals. Making each a JavaScript string once saves much of the cost of a small call.
const val& key_of(const char* literal) {
  static std::unordered_map<const char*, val> keys;
  return keys.try_emplace(literal, literal).first->second;
}

Image read_canvas(const Argument& source) {
  const SampleLayout layout{.width = source["width"].as<int>(),
                            .height = source["height"].as<int>(),
                            .channels = 4,
                            .color = SampleColor::rgb,
                            .alpha = SampleAlpha::straight};
  std::ignore = layout.checked_bytes();
  return image_from_samples(source["rgba"].as<std::vector<std::uint8_t>>(), layout);
}

/// The shape that `core.ts` looks for.
val failure(std::string_view code, const std::string& message) {
  return object({{"errorCode", std::string(code)}, {"message", message}});
}

}  // namespace

val object(std::initializer_list<Field> fields) {
  val result = val::object();
  for (const Field& field : fields) result.set(key_of(field.name), field.value);
  return result;
}

val to_js(const Image& image) {
  return std::visit([](const auto& grid) { return to_js(grid); }, image);
}

val to_js(Pixel pixel) { return object({{"x", pixel.x}, {"y", pixel.y}}); }
val to_js(Point point) { return object({{"x", point.x}, {"y", point.y}}); }

void Argument::expect(bool condition, std::string_view kind) const {
  if (!condition) throw Error(ErrorCode::invalid_argument, name_ + " must be " + std::string(kind));
}

Argument Argument::operator[](const char* key) const {
  if (!given()) return {val::undefined(), key};
  if (value_.isNumber() || value_.isString())
    expect(false, std::string("an object, with members such as ") + key);
  return {value_[key_of(key)], key};
}

std::vector<Argument> Argument::items() const {
  expect(value_.isArray(), "an array");
  std::vector<Argument> items;
  const auto count = value_[key_of("length")].as<std::size_t>();
  items.reserve(count);
  for (std::size_t i = 0; i < count; ++i) items.emplace_back(value_[i], "each entry of " + name_);
  return items;
}

void Argument::read(bool& target) const {
  expect(value_.isTrue() || value_.isFalse(), "true or false");
  target = value_.isTrue();
}

void Argument::read(double& target) const {
  target = value_.isNumber() ? value_.as<double>() : std::nan("");
  expect(!std::isnan(target), "a number");
}

void Argument::read(float& target) const { target = static_cast<float>(as<double>()); }

void Argument::read(int& target) const {
  const auto number = as<double>();
  expect(number == std::trunc(number) && std::abs(number) <= std::numeric_limits<int>::max(),
         "a whole number below 2^31");
  target = static_cast<int>(number);
}

void Argument::read(std::uint64_t& target) const {
  const auto number = as<double>();
  expect(number == std::trunc(number) && number >= 0 && number <= kLargestExactInteger,
         "a whole number, 0 or more");
  target = static_cast<std::uint64_t>(number);
}

void Argument::read(std::string& target) const {
  expect(value_.isString(), "a string");
  target = value_.as<std::string>();
}

void Argument::read(Pixel& target) const { target = {(*this)["x"].as<int>(), (*this)["y"].as<int>()}; }

void Argument::read(Image& target) const {
  const Argument file = (*this)["file"];
  const Argument data = (*this)["data"];
  if (file.given()) {
    target = decode_image(file.as<std::vector<std::uint8_t>>());
  } else if ((*this)["rgba"].given()) {
    target = read_canvas(*this);
  } else if (data.is(kArrayName<std::uint8_t>)) {
    target = as<Grid<std::uint8_t>>();
  } else if (data.is(kArrayName<std::uint16_t>)) {
    target = as<Grid<std::uint16_t>>();
  } else {
    target = as<Grid<float>>();
  }
}

std::string Argument::tag() const {
  static const val tag_key = val::global("Symbol")["toStringTag"];
  const val name = given() ? value_[tag_key] : val::undefined();
  return name.isString() ? name.as<std::string>() : "";
}

bool Argument::is(std::string_view array_name) const {
  const std::string name = tag();
  return name == array_name || (name == "Uint8ClampedArray" && array_name == kArrayName<std::uint8_t>);
}

std::size_t Argument::array_length(std::string_view array_name) const {
  const bool holds_floats = array_name == kArrayName<float> &&
                            (value_.isArray() || is("Float64Array") || is("Int32Array") || is("Uint8Array"));
  expect(holds_floats || is(array_name), "a " + std::string(array_name));
  const auto length = value_[key_of("length")].as<double>();
  if (length > limits::kFileBytes) {
    throw Error(ErrorCode::limit_exceeded,
                name_ + " is larger than the limit of " + std::to_string(limits::kFileBytes >> 20) + " MiB");
  }
  return static_cast<std::size_t>(length);
}

val current_failure() {
  try {
    throw;
  } catch (const Error& error) {
    return failure(name_of(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return failure("out_of_memory", "out of memory; try a smaller input");
  } catch (const std::exception& error) {
    return failure("internal", error.what());
  }
}

}  // namespace topoprint::js

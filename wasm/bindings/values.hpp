#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cmath>
#include <limits>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include "codecs/samples.hpp"
#include "topoprint/base/names.hpp"

/// Plain values to and from JavaScript. Arrays cross in one copy, and every read checks its type first, so
/// that no JavaScript exception unwinds through C++.
namespace topoprint::js {

using emscripten::val;

template <class T>
inline constexpr const char* kArrayName = nullptr;
template <>
inline constexpr const char* kArrayName<std::uint8_t> = "Uint8Array";
template <>
inline constexpr const char* kArrayName<std::uint16_t> = "Uint16Array";
template <>
inline constexpr const char* kArrayName<std::uint32_t> = "Uint32Array";
template <>
inline constexpr const char* kArrayName<int> = "Int32Array";
template <>
inline constexpr const char* kArrayName<float> = "Float32Array";

// To JavaScript

struct Field {
  const char* name;
  val value;
  template <class T>
  Field(const char* key, const T& content) : name(key), value(content) {}
};

val object(std::initializer_list<Field> fields);

template <class T>
val typed_array(const std::vector<T>& values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

val array(const auto& items, const auto& convert) {
  val result = val::array();
  for (const auto& item : items) result.call<void>("push", convert(item));
  return result;
}

val array(const auto& items) {
  return array(items, [](const auto& item) { return item; });
}

template <class T>
val to_js(const Grid<T>& grid) {
  return object({{"width", grid.width}, {"height", grid.height}, {"data", typed_array(grid.values)}});
}

inline val parse_json(const std::string& json) { return val::global("JSON").call<val>("parse", json); }

val to_js(const Image& image);
val to_js(Pixel pixel);
val to_js(Point point);

// From JavaScript

/// A JavaScript value, and the name to call it by in a refusal.
class Argument {
 public:
  Argument(val value, std::string name) : value_(std::move(value)), name_(std::move(name)) {}

  /// The member of an object. Every member of a missing object is missing.
  Argument operator[](const char* key) const;
  [[nodiscard]] bool given() const { return !value_.isUndefined() && !value_.isNull(); }
  [[nodiscard]] const val& value() const { return value_; }
  [[nodiscard]] std::vector<Argument> items() const;
  /// The name of a typed array's class, or nothing. Unlike `instanceof`, it holds across frames.
  [[nodiscard]] std::string tag() const;

  void read(bool& target) const;
  void read(double& target) const;
  void read(float& target) const;
  void read(int& target) const;
  void read(std::uint64_t& target) const;
  void read(std::string& target) const;
  void read(Pixel& target) const;

  template <class T>
  void read(std::optional<T>& target) const {
    read(target.emplace());
  }

  /// Numbers come from a typed array of their own type; floats also from any other array.
  template <class T>
  void read(std::vector<T>& target) const {
    if constexpr (kArrayName<T> != nullptr) {
      target = std::vector<T>(array_length(kArrayName<T>));
      val(emscripten::typed_memory_view(target.size(), target.data())).call<void>("set", value_);
    } else {
      for (const Argument& item : items()) item.read(target.emplace_back());
    }
  }

  template <class T>
  void read(Grid<T>& target) const {
    (*this)["width"].read(target.width);
    (*this)["height"].read(target.height);
    check_image_size(target.width, target.height);
    (*this)["data"].read(target.values);
    expect(target.size() == static_cast<std::size_t>(target.width) * target.height,
           "a grid with width x height values");
  }

  /// What `toCoreImage` makes.
  void read(Image& target) const;

  template <class T>
  [[nodiscard]] T as() const {
    T target{};
    read(target);
    return target;
  }

  /// Leaves the target at its default if the value is missing.
  void read_if_given(auto& target) const {
    if (given()) read(target);
  }

  void read_if_given(auto& target, const auto& names) const {
    if (given()) target = find_named(names, as<std::string>(), name_).value;
  }

  void expect(bool condition, std::string_view kind) const;

 private:
  [[nodiscard]] bool is(std::string_view array_name) const;
  [[nodiscard]] std::size_t array_length(std::string_view array_name) const;

  val value_;
  std::string name_;
};

/// The C++ exception being handled, as the value that `core.ts` throws for.
val current_failure();

template <auto Function>
struct Exposed;

template <class... Arguments, val (*Function)(Arguments...)>
struct Exposed<Function> {
  static val call(std::conditional_t<true, val, Arguments>... arguments) {
    try {
      return Function(Argument(std::move(arguments), "an argument")...);
    } catch (const std::exception&) {
      return current_failure();
    }
  }
};

/// Exports a function of `Argument`s.
template <auto Function>
void expose(const char* name) {
  emscripten::function(name, &Exposed<Function>::call);
}

}  // namespace topoprint::js

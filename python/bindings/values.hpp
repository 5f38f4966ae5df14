#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <memory>

#include "base/naming.hpp"
#include "matching/extraction.hpp"
#include "topoprint/base/execution.hpp"
#include "topoprint/image/array.hpp"

/// Values to and from Python, and calls that leave its lock free.
namespace topoprint::python {

namespace nb = nanobind;
using namespace nb::literals;

/// An array, a file's bytes, a path or a template. Making and destroying one needs Python's lock. Using it
/// does not. An array is borrowed if its numbers already lie row by row, and a path is read when it is used.
class Source {
 public:
  explicit Source(nb::handle object);

  /// Of an array; unknown for a file.
  [[nodiscard]] std::optional<std::size_t> size() const;
  /// For the matchers, to which a short third axis holds colours. Unlike the rest, its errors name no path.
  [[nodiscard]] Input input() const;

  /// Decodes a file, once.
  [[nodiscard]] ArrayView array();
  [[nodiscard]] GrayImage gray() const;
  [[nodiscard]] Mask mask();
  [[nodiscard]] Template template_for(const Matcher& matcher) const;

 private:
  bool borrow(nb::handle object);
  [[nodiscard]] std::span<const std::uint8_t> bytes() const;
  auto naming_path(const auto& work) const { return path_ ? naming(*path_, work) : work(); }

  struct Release {
    void operator()(Py_buffer* buffer) const;
  };
  std::unique_ptr<Py_buffer, Release> buffer_;
  std::optional<ArrayView> view_;  ///< Unset while the buffer is a file.
  std::optional<std::filesystem::path> path_;
  std::optional<Array> decoded_;
  std::optional<Template> template_;
};

/// A function of `topoprint._inputs`.
nb::object input_helper(const char* name);

std::vector<Source> sources_of(const nb::iterable& objects);

template <class T>
using NumpyArray = nb::ndarray<nb::numpy, T>;

/// Takes the values over. The shape is in NumPy's order.
template <class T>
NumpyArray<T> to_numpy(std::vector<T> values, const std::vector<std::size_t>& shape) {
  values.reserve(1);  // NumPy takes a null address for no array at all.
  auto* held = new std::vector<T>(std::move(values));
  const nb::capsule owner(held, [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  return {held->data(), shape.size(), shape.data(), owner};
}

template <class T>
NumpyArray<T> to_numpy(std::vector<T> values) {
  const std::size_t length = values.size();
  return to_numpy(std::move(values), {length});
}

template <class T>
NumpyArray<T> to_numpy(Grid<T> grid) {
  return to_numpy(std::move(grid.values),
                  {static_cast<std::size_t>(grid.height), static_cast<std::size_t>(grid.width)});
}

std::vector<std::size_t> lengths_of(const ArrayShape& shape);
nb::object to_numpy(Array array);

inline nb::bytes to_bytes(std::span<const std::uint8_t> bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}
inline std::span<const std::uint8_t> span_of(const nb::bytes& bytes) {
  return {static_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

/// Users' names need not be UTF-8.
nb::str to_text(std::string_view bytes);
std::vector<nb::str> to_texts(std::span<const std::string> texts);

using Record = nb::typed<nb::dict, nb::str, nb::any>;
struct Field {
  const char* name;
  nb::object value;

  template <class T>
  Field(const char* key, T&& content) : name(key), value(nb::cast(std::forward<T>(content))) {}
};
Record record(std::initializer_list<Field> fields);

auto named(const auto& names, std::string_view name, std::string_view what) {
  return find_named(names, name, what).value;
}

/// For work that is over before a user could interrupt it.
auto unlocked(const auto& work) {
  const nb::gil_scoped_release released;
  return work();
}

/// Runs the work on another thread, while this one looks out for Ctrl-C.
void run_interruptibly(unsigned threads, const std::function<void(const Execution&)>& work);

auto interruptibly(unsigned threads, const auto& work) {
  std::optional<decltype(work(Execution()))> result;
  run_interruptibly(threads, [&](const Execution& execution) { result.emplace(work(execution)); });
  return std::move(*result);
}

void bind_topology(nb::module_& module);
void bind_summaries(nb::module_& module);
void bind_images(nb::module_& module);
void bind_matching(nb::module_& module);
void bind_galleries(nb::module_& module);
void bind_stages(nb::module_& module);
void bind_study(nb::module_& module);

}  // namespace topoprint::python

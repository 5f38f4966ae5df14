#include "values.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <tuple>

#include "codecs/samples.hpp"
#include "store/files.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint::python {
namespace {

constexpr std::chrono::milliseconds kSignalPeriod(20);

/// The buffer's numbers, if they are of a type that the library has.
std::optional<ArrayView> view_of(const Py_buffer& buffer) {
  const std::string_view format = buffer.format;
  if (format.size() != 1 || std::bit_cast<std::uintptr_t>(buffer.buf) % buffer.itemsize != 0)
    return std::nullopt;
  require(buffer.ndim >= 1 && buffer.ndim <= 3, "an array must have one to three axes");
  std::array<std::size_t, 3> lengths{};
  std::copy_n(buffer.shape, buffer.ndim, lengths.begin());
  const ArrayShape shape = ArrayShape::from_lengths(std::span(lengths).first(buffer.ndim));
  std::optional<ArrayView> view;
  const auto offer = [&]<class T>(T, std::string_view letters) {
    if (letters.find(format) != std::string_view::npos && buffer.itemsize == sizeof(T))
      view.emplace(shape, static_cast<const T*>(buffer.buf));
  };
  std::apply([&](auto... type) { (offer(type, "?BHILQ"), ...); },
             std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>());
  std::apply([&](auto... type) { (offer(type, "bhilq"), ...); },
             std::tuple<std::int8_t, std::int16_t, std::int32_t, std::int64_t>());
  offer(float{}, "f");
  offer(double{}, "d");
  return view;
}

/// As floats, over `white`.
Array shares_of(const ArrayView& array, float white) {
  std::vector<float> shares(array.shape.size());
  std::visit(
      [&](auto values) {
        std::ranges::transform(values, shares.begin(),
                               [&](auto value) { return static_cast<float>(value) / white; });
      },
      array.values);
  return {array.shape, std::move(shares)};
}

/// Alpha is a share of its type's range, but a picture that was cast to another type still runs to 255.
bool is_widened_rgba(const ArrayView& array) {
  if (array.shape.axes < 3 || array.shape.width != 4 ||
      std::holds_alternative<SampleSpan<std::uint8_t>>(array.values))
    return false;
  const double highest =
      std::visit([](auto values) { return static_cast<double>(std::ranges::max(values)); }, array.values);
  return highest > 1 && highest <= 255;
}

/// The picture in an array whose last axis is grey, RGB or RGBA.
std::optional<Image> picture_in(const ArrayView& array) {
  const int channels = array.shape.width;
  if (array.shape.axes < 3 || (channels != 1 && channels != 3 && channels != 4)) return std::nullopt;
  return std::visit(
      [&]<class T>(SampleSpan<T> samples) {
        return image_from_samples(
            {reinterpret_cast<const std::uint8_t*>(samples.data()), samples.size_bytes()},
            {.width = array.shape.height,
             .height = array.shape.depth,
             .channels = channels,
             .bits = 8 * sizeof(T),
             .format = std::is_floating_point_v<T> ? SampleFormat::floating_point
                       : std::is_signed_v<T>       ? SampleFormat::signed_integer
                                                   : SampleFormat::unsigned_integer,
             .color = channels == 1 ? SampleColor::gray : SampleColor::rgb,
             .alpha = channels == 4 ? SampleAlpha::straight : SampleAlpha::none});
      },
      array.values);
}

}  // namespace

void Source::Release::operator()(Py_buffer* buffer) const {
  PyBuffer_Release(buffer);
  delete buffer;
}

Source::Source(nb::handle object) {
  static const nb::handle mask = nb::str("mask").release();
  // A masked array's buffer would give its values without the mask.
  if (!nb::hasattr(object, mask) && borrow(object)) return;
  if (nb::isinstance<Template>(object)) {
    template_ = nb::cast<Template>(object);
  } else if (!nb::try_cast(object, path_.emplace())) {
    path_.reset();
    require(borrow(input_helper("plain")(object)), "an array must hold real numbers");
  }
}

bool Source::borrow(nb::handle object) {
  buffer_.reset(new Py_buffer{});
  if (PyObject_GetBuffer(object.ptr(), buffer_.get(), PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) != 0) {
    PyErr_Clear();
    return false;
  }
  const bool views_bytes =
      PyMemoryView_Check(object.ptr()) && buffer_->ndim == 1 && std::string_view(buffer_->format) == "B";
  if (views_bytes || PyBytes_Check(object.ptr()) || PyByteArray_Check(object.ptr())) return true;
  view_ = view_of(*buffer_);
  return view_.has_value();
}

std::span<const std::uint8_t> Source::bytes() const {
  return {static_cast<const std::uint8_t*>(buffer_->buf), static_cast<std::size_t>(buffer_->len)};
}

std::optional<std::size_t> Source::size() const {
  return view_ ? std::optional(view_->shape.size()) : std::nullopt;
}

ArrayView Source::array() {
  require(!template_, "this needs the image itself, not its template");
  if (view_) return *view_;
  if (!decoded_)
    decoded_ =
        naming_path([&] { return path_ ? decode_array(store::read_file(*path_)) : decode_array(bytes()); });
  return *decoded_;
}

Input Source::input() const {
  if (template_) return *template_;
  if (path_) return decode_input(store::read_file(*path_));
  if (!view_) return decode_input(bytes());
  const auto gray_of = [](const ArrayView& array) {
    const auto picture = picture_in(array);
    return to_gray(picture ? *picture : to_image(array));
  };
  if (std::string_view(buffer_->format) == "?") return gray_of(shares_of(*view_, 1));
  return is_widened_rgba(*view_) ? gray_of(shares_of(*view_, 255)) : gray_of(*view_);
}

GrayImage Source::gray() const {
  Input read = naming_path([&] { return input(); });
  require(std::holds_alternative<GrayImage>(read), "this needs the image itself, not its template");
  return std::get<GrayImage>(std::move(read));
}

Template Source::template_for(const Matcher& matcher) const {
  return naming_path([&] { return template_of(input(), matcher); });
}

Mask Source::mask() {
  const ArrayView given = array();
  std::vector<std::uint8_t> inside(given.shape.size());
  std::visit(
      [&](auto values) {
        std::ranges::transform(values, inside.begin(), [](auto value) { return value != 0; });
      },
      given.values);
  return std::get<Mask>(to_image(Array{given.shape, std::move(inside)}));
}

nb::object input_helper(const char* name) { return nb::module_::import_("topoprint._inputs").attr(name); }

std::vector<Source> sources_of(const nb::iterable& objects) {
  require(!nb::isinstance<nb::str>(objects) && !nb::isinstance<nb::bytes>(objects),
          "this takes a list of images, not one file");
  std::vector<Source> sources;
  for (const nb::handle object : objects) sources.emplace_back(object);
  return sources;
}

std::vector<std::size_t> lengths_of(const ArrayShape& shape) {
  const std::array lengths{shape.depth, shape.height, shape.width};
  return {lengths.end() - shape.axes, lengths.end()};
}

nb::object to_numpy(Array array) {
  return std::visit(
      [&](auto& values) { return nb::cast(to_numpy(std::move(values), lengths_of(array.shape))); },
      array.values);
}

nb::str to_text(std::string_view bytes) {
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "surrogateescape"));
}

std::vector<nb::str> to_texts(std::span<const std::string> texts) {
  std::vector<nb::str> all;
  std::ranges::transform(texts, std::back_inserter(all), to_text);
  return all;
}

Record record(std::initializer_list<Field> fields) {
  Record result;
  for (const Field& field : fields) result[field.name] = field.value;
  return result;
}

void run_interruptibly(unsigned threads, const std::function<void(const Execution&)>& work) {
  std::atomic<bool> cancelled = false;
  auto job = std::async(std::launch::async, work, Execution{.threads = threads, .cancelled = &cancelled});
  while (unlocked([&] { return job.wait_for(kSignalPeriod); }) != std::future_status::ready) {
    if (PyErr_CheckSignals() == 0) continue;
    cancelled = true;
    unlocked([&] { job.wait(); });
    throw nb::python_error();
  }
  job.get();
}

}  // namespace topoprint::python

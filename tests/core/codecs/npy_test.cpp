#include <cmath>
#include <limits>
#include <numeric>

#include "checks.hpp"

namespace topoprint::test {
namespace {

template <class T>
void expect_exact(const std::string& type) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values{Limits::lowest(), Limits::max(), static_cast<T>(Limits::max() - 1), 1};
  if (Limits::has_infinity) values.insert(values.end(), {Limits::infinity(), 1 + Limits::epsilon()});
  const Array expected{{static_cast<int>(values.size()), 1, 1, 1}, values};
  const std::string shape = "(" + std::to_string(values.size()) + ",)";
  Bytes bytes = native_bytes(values);
  EXPECT_EQ(decode_array(npy_file("<" + type, shape, bytes)), expected) << type;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(T))
    std::reverse(&bytes[at], &bytes[at] + sizeof(T));
  EXPECT_EQ(decode_array(npy_file(">" + type, shape, bytes)), expected) << type;
}

TEST(DecodeNpy, KeepsEveryRealTypeExactlyInEitherByteOrder) {
  expect_exact<std::uint8_t>("u1");
  expect_exact<std::uint16_t>("u2");
  expect_exact<std::uint32_t>("u4");
  expect_exact<std::uint64_t>("u8");
  expect_exact<std::int8_t>("i1");
  expect_exact<std::int16_t>("i2");
  expect_exact<std::int32_t>("i4");
  expect_exact<std::int64_t>("i8");
  expect_exact<float>("f4");
  expect_exact<double>("f8");
  EXPECT_EQ(decode_array(npy_file("|b1", "(1, 2)", {0, 1})), (Array{{2, 1}, Bytes{0, 1}}));
  EXPECT_EQ(decode_array(npy_file(">f2", "(2, 1)", {0xbe, 0, 0x7c, 0})),
            (Array{{1, 2}, std::vector{-1.5F, HUGE_VALF}}));
}

TEST(DecodeNpy, FortranOrderGivesTheSameArray) {
  for (const ArrayShape shape : {ArrayShape{70, 3, 67}, ArrayShape{5, 130, 1, 3}, ArrayShape{1, 4, 2}}) {
    std::vector<int> values(shape.size());
    std::iota(values.begin(), values.end(), 0);
    std::vector<int> fortran(shape.size());
    for (const int i : values) {
      const auto [x, y, z] = shape.voxel_at(i);
      fortran[(x * shape.height + y) * shape.depth + z] = i;
    }
    const std::string lengths = "(" + std::to_string(shape.depth) + ", " + std::to_string(shape.height) +
                                ", " + std::to_string(shape.width) + ")";
    EXPECT_EQ(decode_array(npy_file("<i4", lengths, native_bytes(values))), (Array{shape, values}));
    EXPECT_EQ(decode_array(npy_file("<i4", lengths, native_bytes(fortran), true)), (Array{shape, values}));
  }
}

TEST(DecodeNpy, ReadsLaterVersionsAndOtherWritersHeaders) {
  const std::string_view header = R"({"shape":(2L,1L),"fortran_order":False,"descr":"|u1"})";
  for (const std::uint8_t version : {2, 3}) {
    const Bytes file =
        join({bytes_of("\x93NUMPY"), {version, 0}, little(header.size(), 4), bytes_of(header), {7, 9}});
    EXPECT_EQ(decode_image(file), gray8({{7}, {9}}));
  }
}

TEST(DecodeNpy, NamesWhatItCannotRead) {
  expect_array_refusal(npy_file("<c8", "(1,)", Bytes(8)), ErrorCode::unsupported_format, "complex");
  expect_array_refusal(npy_file("|O", "(1,)", Bytes(8)), ErrorCode::unsupported_format, "objects");
  expect_array_refusal(npy_file("<f16", "(1,)", Bytes(16)), ErrorCode::unsupported_format, "float64");
  expect_array_refusal(npy_file("<i3", "(1,)", Bytes(3)), ErrorCode::corrupt_file, "header");
  expect_array_refusal(npy_file("|u1", "()", {0}), ErrorCode::invalid_argument, "0 axes");
  expect_array_refusal(npy_file("|u1", "(1, 1, 1, 1)", {0}), ErrorCode::invalid_argument, "4 axes");
  expect_array_refusal(npy_file("|u1", "(0, 3)", {}), ErrorCode::invalid_argument, "empty");
  expect_array_refusal(npy_file("|u1", "(1024, 1024, 1024)", {}), ErrorCode::limit_exceeded, "voxels");
  expect_array_refusal(npy_file("|u1", "(99999999999999999999999, 2)", {}), ErrorCode::limit_exceeded,
                       "pixels");
  expect_array_refusal(npy_file("<f8", "(8192, 8192)", {}), ErrorCode::corrupt_file, "truncated");
  expect_refusal(npy_file("|u1", "(2, 1, 1)", {0, 0}), ErrorCode::unsupported_format, "stack");
}

}  // namespace
}  // namespace topoprint::test

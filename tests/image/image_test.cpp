#include "image/image.h"

#include <cstring>

#include <gmock/gmock.h>

#include "support/error.h"
#include "support/files.h"

namespace kernelpad::image {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string sample(const std::string& name) {
  return read_file(KERNELPAD_SOURCE_DIR "/tests/image/samples/" + name);
}

// Why the bytes are refused, or "" if they are not.
std::string refusal(std::string_view bytes) {
  try {
    inspect(bytes, "/folder/file");
    return "";
  } catch (const Error& error) {
    EXPECT_EQ(error.where().file, "/folder/file");
    return error.what();
  }
}

template <typename Value>
std::string patched(std::string bytes, size_t offset, Value value) {
  std::memcpy(&bytes[offset], &value, sizeof value);
  return bytes;
}

void expect_sample_symbols(const Contents& contents) {
  EXPECT_THAT(contents.kernels,
              UnorderedElementsAre(FieldsAre("mixed", ElementsAre(8, 4, 1, 8), std::nullopt, 255),
                                   FieldsAre("big", ElementsAre(4500, 8), std::nullopt, 255),
                                   FieldsAre("_Z4nonev", IsEmpty(),
                                             testing::Optional(ElementsAre(8, 4, 2)), testing::_)));
  EXPECT_THAT(contents.variables,
              UnorderedElementsAre(FieldsAre("verdict", 4), FieldsAre("zeros", 56),
                                   FieldsAre("weights", 16)));
}

void expect_sample_fatbin(const std::string& fatbin) {
  const Contents contents = inspect(fatbin, "file");
  expect_sample_symbols(contents);
  ASSERT_THAT(contents.cubins,
              ElementsAre(Field(&Code::architecture, 86), Field(&Code::architecture, 120)));
  EXPECT_TRUE(contents.cubins[0].bytes == sample("cuda12.cubin"));
  EXPECT_THAT(contents.ptx, ElementsAre(FieldsAre(80, HasSubstr(".entry mixed"))));
  EXPECT_EQ(contents.ptx.at(0).bytes.find('\0'), std::string::npos);
}

TEST(Cubin, ReadsEachFlavour) {
  for (const auto& [name, architecture] :
       {std::pair{"cuda12.cubin", 86}, {"cuda13.cubin", 120}, {"unlinked.cubin", 90}}) {
    SCOPED_TRACE(name);
    const Contents contents = inspect(sample(name), name);
    expect_sample_symbols(contents);
    EXPECT_THAT(contents.cubins, ElementsAre(Field(&Code::architecture, architecture)));
    EXPECT_THAT(contents.ptx, IsEmpty());
  }
}

TEST(Fatbin, UnpacksBothCompressions) {
  expect_sample_fatbin(sample("lz4.fatbin"));
  expect_sample_fatbin(sample("zstd.fatbin"));
}

TEST(Fatbin, ReadsWhatItMakes) {
  expect_sample_fatbin(make_fatbin({{86, sample("cuda12.cubin")}, {120, sample("cuda13.cubin")}},
                                   {{80, sample("sample.ptx")}}));
  EXPECT_THAT(inspect(make_fatbin({}, {{80, sample("sample.ptx")}}), "file").kernels, IsEmpty());
  EXPECT_THROW(make_fatbin({{90, sample("cuda12.cubin")}}, {}), Error);
}

TEST(Damage, OtherFilesAreNamedForWhatTheyAre) {
  EXPECT_EQ(refusal(""), "file is empty");
  EXPECT_THAT(refusal(sample("sample.ptx")), HasSubstr("is not a cubin or a fatbin"));
  EXPECT_THAT(refusal(read_file("/proc/self/exe")), HasSubstr("code for a host processor"));
}

TEST(Damage, EveryCutIsRefused) {
  for (const char* name : {"cuda12.cubin", "cuda13.cubin", "lz4.fatbin", "zstd.fatbin"}) {
    const std::string bytes = sample(name);
    for (size_t size = 4; size < bytes.size(); size += bytes.size() - size > 64 ? 13 : 1) {
      ASSERT_THAT(refusal(std::string_view(bytes).substr(0, size)), HasSubstr("is cut short"))
          << name << size;
    }
  }
}

TEST(Damage, AFatbinsSizesAreNotBelieved) {
  constexpr size_t entry = 16;
  for (const char* name : {"lz4.fatbin", "zstd.fatbin"}) {
    const std::string bytes = sample(name);
    EXPECT_THAT(refusal(patched(bytes, 8, uint64_t{0})), HasSubstr("holds no cubin and no PTX"));
    EXPECT_THAT(refusal(patched(bytes, entry + 4, uint32_t{0})), HasSubstr("header is too short"));
    EXPECT_THAT(refusal(patched(bytes, entry + 8, ~uint64_t{0})), HasSubstr("is cut short"));
    EXPECT_THAT(refusal(patched(bytes, entry + 56, uint64_t{1} << 40)),
                HasSubstr("more than 1 GiB"));
    EXPECT_THAT(refusal(patched(bytes, entry + 56, uint64_t{100})), HasSubstr("its stated size"));
    EXPECT_THAT(refusal(patched(bytes, entry + 56, uint64_t{100'000})),
                HasSubstr("its stated size"));
  }
}

// Some bytes are code or padding, which nothing can check.
TEST(Damage, NoChangedByteCausesMoreThanAnError) {
  for (const char* name : {"cuda12.cubin", "cuda13.cubin", "lz4.fatbin", "zstd.fatbin"}) {
    const std::string bytes = sample(name);
    int refused = 0;
    for (size_t offset = 0; offset < bytes.size(); offset += 3) {
      refused += refusal(patched(bytes, offset, static_cast<char>(~bytes[offset]))).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 100) << name;
  }
}

}  // namespace
}  // namespace kernelpad::image

#include <fmt/format.h>

#include "conformance.h"
#include "image/image.h"

namespace kernelpad {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string answer = R"(extern "C" __global__ void k(int* out) { *out = 42; })";

// A cubin runs only on GPUs of its own major version.
int other_architecture(const Device& device) {
  return device.info().architecture / 10 == 7 ? 80 : 75;
}

std::string ptx_with(std::string_view version, std::string_view instruction) {
  return fmt::format(".version {}\n.target sm_75\n.address_size 64\n.entry k()\n{{\n{}\n}}\n",
                     version, instruction);
}

TEST_P(Conformance, RefusesBrokenPtxByItsLine) {
  const Error error =
      error_from([&] { load({"/kernels/k.ptx", ptx_with("8.0", "mov.u32 %gone, 1;")}); });
  EXPECT_EQ(error.status(), Status::invalid);
  EXPECT_EQ(error.where().file, "/kernels/k.ptx");
  EXPECT_EQ(error.where().line, 6);
  EXPECT_TRUE(device->healthy());
}

TEST_P(Gpu, RunsACubinAloneOrFromAFatbin) {
  if (device->info().name.find("stand-in") != std::string::npos) {
    GTEST_SKIP() << "the stand-in runs no cubins";
  }
  const std::string cubin = compile(answer).binary;
  for (const std::string& binary :
       {cubin, image::make_fatbin({{device->info().architecture, cubin}}, {})}) {
    const Address out = upload<int>({0});
    run(load({.name = "k", .binary = binary}).kernel("k"), launch_of({}, {}, out));
    EXPECT_THAT(download<int>(out, 1), ElementsAre(42));
  }
}

TEST_P(Gpu, LoadsPtxWhenNoCubinFits) {
  const Image fitting = compile(answer);
  const int other = other_architecture(*device);
  const std::string cubin = compile_image(answer, other).binary;
  const std::string fatbin =
      image::make_fatbin({{other, cubin}}, {{device->info().architecture, fitting.ptx}});
  for (const Image& image : {Image{"a", fitting.ptx, cubin}, Image{"b", "", fatbin}}) {
    const Address out = upload<int>({0});
    run(load(image).kernel("k"), launch_of({}, {}, out));
    EXPECT_THAT(download<int>(out, 1), ElementsAre(42));
  }
}

TEST_P(Gpu, SaysWhenNoCubinFitsAndThereIsNoPtx) {
  const int other = other_architecture(*device);
  const std::string cubin = compile_image(answer, other).binary;
  for (const std::string& binary : {cubin, image::make_fatbin({{other, cubin}}, {})}) {
    const Error error = error_from([&] { load({"/kernels/k.bin", "", binary}); });
    EXPECT_EQ(error.status(), Status::invalid);
    EXPECT_THAT(error.what(),
                AllOf(HasSubstr(fmt::format("k.bin has code for sm_{}, and no PTX", other)),
                      HasSubstr(fmt::format("is sm_{}", device->info().architecture))));
  }
}

TEST_P(Gpu, SaysWhenTheDriverIsOlderThanThePtx) {
  EXPECT_THAT(error_from([&] { load({"k.ptx", ptx_with("9.9", "ret;")}); }).what(),
              AllOf(HasSubstr("newer than the driver"), HasSubstr("9.9")));
}

TEST_P(Gpu, KeepsDamagedImagesFromTheDriver) {
  const std::string cubin = compile(answer).binary;
  EXPECT_THAT(error_from([&] { load({"k.cubin", "", cubin.substr(0, cubin.size() / 2)}); }).what(),
              HasSubstr("k.cubin is a damaged cubin"));
  EXPECT_THAT(error_from([&] { load(Image{"k.ptx", "not PTX"}); }).what(), HasSubstr("refuses"));
  EXPECT_TRUE(device->healthy());
}

}  // namespace
}  // namespace kernelpad

#include <charconv>

#include "conformance.h"
#include "image/image.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// How many lines there are, if each starts with a different number below `limit`; or else -1.
int64_t count_distinct_lines(std::string_view text, size_t limit) {
  std::vector<bool> seen(limit);
  const std::vector<std::string_view> lines = split_lines(text);
  for (const std::string_view line : lines) {
    size_t number = limit;
    std::from_chars(line.begin(), line.end(), number);
    if (number >= limit || seen[number]) {
      return -1;
    }
    seen[number] = true;
  }
  return lines.size();
}

TEST_P(Conformance, CapturesPrintfOnce) {
  run(kernel(R"(__global__ void k() {
        char word[] = {'a', char('b' + threadIdx.x), 0};
        printf("%d%% %s %c %lld %s|%5.2f %hd %s %x", 50, word, 'c', 1LL << 40, "text", 1.5, 7, word, 255);
        printf("\n"); })"),
      launch_of({}, {}));
  const Output output = device->take_output();
  EXPECT_EQ(output.text, "50% ab c 1099511627776 text| 1.50 7 ab ff\n");
  EXPECT_FALSE(output.truncated);
  EXPECT_EQ(device->take_output().text, "");
}

TEST_P(Conformance, KeepsEveryLineOfALargeGrid) {
  run(kernel(R"(__global__ void k() { printf("%d\n", blockIdx.x * 256 + threadIdx.x); })"),
      launch_of({512}, {256}));
  const Output output = device->take_output();
  EXPECT_EQ(count_distinct_lines(output.text, 512 * 256), 512 * 256);
  EXPECT_FALSE(output.truncated);
}

TEST_P(Conformance, KeepsOutputPastTheEndOfItsModule) {
  const Image image = compile(R"(extern "C" __global__ void k() { printf("last words\n"); })");
  device->launch(device->load(image)->kernel("k"), launch_of({}, {}), nullptr);
  EXPECT_EQ(device->take_output().text, "last words\n");
}

TEST_P(Gpu, CodeThatPrintsKeepsItsRegisterLimit) {
  const Image image = compile_image(R"(extern "C" __global__ void k(volatile float* p) {
    float kept[80];
    _Pragma("unroll") for (int i = 0; i < 80; ++i) { kept[i] = p[i]; }
    _Pragma("unroll") for (int i = 0; i < 80; ++i) { p[i] = kept[79 - i]; }
    printf("done\n"); })",
                                    device->info().architecture, {"--maxrregcount=40"});
  ASSERT_EQ(image::inspect(image.binary, "k").kernels.at(0).most_registers, 40);
  EXPECT_LE(load(image).kernel("k").info().registers, 40);
}

TEST_P(Gpu, AFloodOfLinesIsCutAndSaysSo) {
  Kernel& flood =
      kernel(R"(__global__ void k() { printf("%d\n", blockIdx.x * 256 + threadIdx.x); })");
  run(flood, launch_of({4200}, {256}));
  const Output output = device->take_output();
  EXPECT_EQ(count_distinct_lines(output.text, 4200 * 256), 1'000'000);
  EXPECT_TRUE(output.truncated);

  run(flood, launch_of({}, {}));
  const Output next = device->take_output();
  EXPECT_EQ(next.text, "0\n");
  EXPECT_FALSE(next.truncated);
}

TEST_P(Gpu, LongStringsCountTowardsTheLimit) {
  std::vector<char> text(4000, 's');
  text.back() = '\0';
  run(kernel(
          R"(__global__ void k(char* s) { printf("%d %.1s\n", blockIdx.x * 256 + threadIdx.x, s); })"),
      launch_of({128}, {256}, upload(text)));
  const Output output = device->take_output();
  EXPECT_EQ(count_distinct_lines(output.text, 128 * 256), 1'000'000 / 32);
  EXPECT_TRUE(output.truncated);
}

}  // namespace
}  // namespace kernelpad

#include <fmt/format.h>

#include "compile/assembly/disassemble.h"
#include "compile/assembly/ptx_lines.h"
#include "compile/assembly/readable.h"
#include "compile/occupancy.h"
#include "fixture.h"

namespace kernelpad {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* staged = R"(#include <cuda/std/utility>
__device__ float square(float v) {
  return v * v;
}
__global__ void k(float* y, int n) {
  __shared__ float tile[64];
  tile[threadIdx.x] = square(y[threadIdx.x]);  // café
  __syncthreads();
  cuda::std::swap(y[n], tile[n]);
  y[0] += 1.5f;
}
)";

constexpr const char* by_hand = R"(.version 7.0
.target sm_70
.address_size 64
.visible .entry add(.param .u64 y)
{
  .reg .u64 %y;
  .reg .f32 %v;
  ld.param.u64 %y, [y];
  ld.global.f32 %v, [%y];
  add.f32 %v, %v, %v;
  st.global.f32 [%y], %v;
  ret;
}
)";

CodeLine line_with(const std::vector<CodeLine>& lines, std::string_view part) {
  const auto found = std::ranges::find_if(
      lines, [&](const CodeLine& line) { return line.text.find(part) != std::string::npos; });
  EXPECT_NE(found, lines.end()) << part;
  return found != lines.end() ? *found : CodeLine();
}

std::vector<int> source_lines(const CodeLine& line) {
  std::vector<int> numbers;
  std::ranges::transform(line.sources, std::back_inserter(numbers), &Location::line);
  return numbers;
}

std::string text_of(const std::vector<CodeLine>& lines) {
  std::string text;
  for (const CodeLine& line : lines) {
    text += line.text + '\n';
  }
  return text;
}

class AssemblyTest : public CompileTest {
 protected:
  AssemblyTest() { job.assembly = true; }
};

TEST_F(AssemblyTest, SassAndPtxLeadToEachOtherAndToTheUsersLines) {
  CompileResult result = compiled(staged);
  std::vector<CodeLine> ptx = compile::trace_ptx(result.image);
  std::vector<CodeLine>& sass = result.assembly.sass;
  compile::keep_sources_in({job.file}, ptx);
  compile::keep_sources_in({job.file}, sass);

  EXPECT_THAT(source_lines(line_with(ptx, ".entry")), ElementsAre(5));
  EXPECT_THAT(source_lines(line_with(ptx, "mul.f32")), ElementsAre(3, 7));
  EXPECT_THAT(source_lines(line_with(sass, "FMUL")), ElementsAre(3, 7));
  EXPECT_EQ(line_with(sass, "FMUL").ptx_line, line_with(ptx, "mul.f32").ptx_line);
  EXPECT_THAT(source_lines(line_with(ptx, "ld.shared")), ElementsAre(9));
  EXPECT_THAT(source_lines(line_with(sass, "LDS")), ElementsAre(9));
  EXPECT_EQ(sass.back().text, "EXIT");
  EXPECT_THAT(result.assembly.architectures, testing::IsSupersetOf({80, 90}));
}

TEST_F(AssemblyTest, ReadableCodeHasNamesAndNoNoise) {
  const CompileResult result = compiled(staged);
  const Signature signature = {{{"k", "_Z1kPfi", {}, {{"y"}, {""}}}}};
  EXPECT_THAT(text_of(compile::readable_ptx(compile::trace_ptx(result.image), signature)),
              AllOf(HasSubstr(".visible .entry k("), HasSubstr("[y];"), HasSubstr("[param_1];"),
                    HasSubstr(" tile[256];"), HasSubstr("0f3FC00000;  // 1.5"),
                    Not(HasSubstr("_Z")), Not(HasSubstr(".loc")), Not(HasSubstr("info_string"))));
  EXPECT_EQ(compile::readable_sass(result.assembly.sass).front().text, "k:");
}

TEST_F(AssemblyTest, CountsWhatEachKernelNeeds) {
  const CompileResult result = compiled(R"(
    __global__ void __launch_bounds__(1024, 2) crowded(float* y, int n) {
      __shared__ float tile[16];
      float kept[60];
      tile[n] = 1;
      for (int i = 0; i < 60; ++i) kept[i] = y[i * n];
      __syncthreads();
      for (int i = 0; i < 60; ++i) y[i] = kept[i] * tile[3];
    }
    extern "C" __global__ void light() {})");
  const std::vector<KernelResources>& kernels = result.assembly.kernels;
  ASSERT_EQ(kernels.size(), 2);
  const bool light_first = kernels[0].symbol == "light";
  const KernelResources& crowded = kernels[light_first ? 1 : 0];
  const KernelResources& light = kernels[light_first ? 0 : 1];
  EXPECT_EQ(result.assembly.sass.front().text, crowded.symbol + ":");
  EXPECT_EQ(crowded.registers, 32);
  EXPECT_EQ(crowded.shared_bytes, 64);
  EXPECT_GT(crowded.spill_store_bytes, 0);
  EXPECT_GT(crowded.stack_bytes, 0);
  EXPECT_EQ(light.spill_store_bytes + light.stack_bytes + light.shared_bytes, 0);
}

TEST_F(AssemblyTest, HandWrittenPtxLeadsToItsSass) {
  job.file = path("k.ptx");
  const Assembly assembly = compiled(by_hand).assembly;
  EXPECT_EQ(assembly.problem, "");
  EXPECT_THAT(line_with(assembly.sass, "FADD").sources, ElementsAre(Location{job.file, 10}));
  EXPECT_THAT(text_of(assembly.sass), Not(HasSubstr("kernelpad")));
  ASSERT_EQ(assembly.kernels.size(), 1);
  EXPECT_EQ(assembly.kernels[0].symbol, "add");
}

TEST_F(AssemblyTest, PtxThatDoesNotAssembleNamesItsLine) {
  job.file = path("k.ptx");
  std::string text = by_hand;
  text.replace(text.find("add.f32"), 7, "add.u64");
  EXPECT_THAT(compiled(text).assembly.problem, HasSubstr("for sm_90: line 10: "));
}

TEST_F(AssemblyTest, EditablePtxQuotesTheSourceAndStillAssembles) {
  for (const char* option : {"--std=c++17", "--device-debug"}) {
    job = {.file = path("k.cu"), .cubin = false, .options = {option}};
    const std::string text = compile::editable_ptx(compiled(staged).image, {job.file}, {});
    EXPECT_THAT(text, AllOf(HasSubstr("// k.cu:8: __syncthreads();\n"), Not(HasSubstr(".loc\t")),
                            Not(HasSubstr(".file")), Not(HasSubstr("debug"))));
    job = {.file = path("k.ptx"), .assembly = true};
    EXPECT_EQ(compiled(text).assembly.problem, "");
  }
}

TEST_F(AssemblyTest, ACubinIsDisassembledAsItIs) {
  const std::string cubin = compiled("__global__ void k(int* y) { *y = 1; }").image.binary;
  job.file = path("k.cubin");
  job.architecture = 80;
  EXPECT_THAT(text_of(compiled(cubin).assembly.sass),
              AllOf(HasSubstr("STG"), HasSubstr("is for sm_90")));
  EXPECT_THROW(compile::disassemble("not a cubin"), Error);
}

TEST_F(AssemblyTest, WithoutNvdisasmThereAreStillResources) {
  compiled("__global__ void k() {}");
  const ScopedVariable toolkit("KERNELPAD_CUDA", path("empty"));
  const ScopedVariable programs("PATH", path("empty"));
  const Assembly assembly = compiled("__global__ void k() {}").assembly;
  EXPECT_THAT(assembly.problem, HasSubstr("SASS needs the CUDA toolkit's nvdisasm"));
  EXPECT_THAT(assembly.sass, IsEmpty());
  EXPECT_EQ(assembly.kernels.size(), 1);
}

// ptxas warns of launch bounds that ask for more threads than a multiprocessor holds.
TEST_F(AssemblyTest, PtxasAgreesOnTheThreadsOfEachMultiprocessor) {
  job.assembly = false;
  for (const int architecture : describe_toolkit().architectures) {
    job.architecture = architecture;
    const uint32_t blocks = multiprocessor_of(architecture).value().threads / 256;
    const CompileResult result =
        compile(fmt::format("__global__ void __launch_bounds__(256, {}) fits() {{}}\n"
                            "__global__ void __launch_bounds__(256, {}) overflows() {{}}",
                            blocks, blocks + 1));
    EXPECT_THAT(lines_of(result), ElementsAre(HasSubstr("overflows"))) << architecture;
    EXPECT_EQ(occupancy_of({.registers = 16}, architecture, 256, 0).value().fraction(), 1);
  }
}

TEST(Occupancy, NamesWhatLimitsIt) {
  const auto limit = [](const KernelResources& kernel, uint32_t threads, uint32_t shared) {
    const Occupancy occupancy = occupancy_of(kernel, 90, threads, shared).value();
    return fmt::format("{} {}", occupancy.warps, occupancy.limited_by().at(0));
  };
  EXPECT_EQ(limit({.registers = 16}, 256, 0), "64 warp slots");
  EXPECT_EQ(limit({.registers = 16}, 32, 0), "32 block slots");
  EXPECT_EQ(limit({.registers = 128}, 256, 0), "16 registers");
  EXPECT_EQ(limit({.registers = 128}, 1024, 0), "0 registers");
  EXPECT_EQ(limit({.registers = 16, .shared_bytes = 40960}, 128, 60000), "8 shared memory");
  EXPECT_EQ(limit({.registers = 16}, 128, 227 * 1024), "4 shared memory");
  EXPECT_EQ(limit({.registers = 16}, 128, UINT32_MAX), "0 shared memory");
  EXPECT_FALSE(occupancy_of({.registers = 16}, 990, 128, 0));
}

}  // namespace
}  // namespace kernelpad

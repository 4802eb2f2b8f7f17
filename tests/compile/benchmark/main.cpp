// Prints the table of warm compile times in docs/compiling.md.

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/format.h>

#include "compile/compiler.h"

namespace kernelpad {
namespace {

struct Sample {
  const char* name;
  const char* source;
};

constexpr std::array samples = {
    Sample{"Plain", R"(
      __global__ void k(int n, float a, const float* x, float* y) {
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) y[i] = a * x[i] + y[i] + EDIT;
      })"},
    Sample{"fp16 and bf16", R"(
      #include <cuda_fp16.h>
      #include <cuda_bf16.h>
      __global__ void k(const half* x, __nv_bfloat16* y) {
        y[threadIdx.x] = __half2float(x[threadIdx.x]) + EDIT;
      })"},
    Sample{"Cooperative groups", R"(
      #include <cooperative_groups.h>
      namespace cg = cooperative_groups;
      __global__ void k(float* x) {
        const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
        x[threadIdx.x] = warp.shfl_down(x[threadIdx.x], 1) + EDIT;
      })"},
    Sample{"CUB block scan", R"(
      #include <cub/block/block_scan.cuh>
      __global__ void k(int* x) {
        __shared__ cub::BlockScan<int, 128>::TempStorage storage;
        cub::BlockScan<int, 128>(storage).InclusiveSum(x[threadIdx.x] + EDIT, x[threadIdx.x]);
      })"},
};

// The median over several edits, which leaves out the compile that makes the header.
double milliseconds(Compiler& compiler, const Sample& sample, CompileGoal goal, bool precompile) {
  CompileJob job{.goal = goal, .file = "/benchmark.cu", .precompile_headers = precompile};
  job.unsaved[job.file] = sample.source;
  std::array<double, 7> times = {};
  for (size_t edit = 0; edit < times.size(); ++edit) {
    job.defines = {{"EDIT", std::to_string(edit)}};
    const auto start = std::chrono::steady_clock::now();
    const CompileResult result = compiler.compile(job);
    times[edit] =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    if (!result.error.empty()) {
      throw Error(result.error);
    }
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace
}  // namespace kernelpad

int main() {
  using namespace kernelpad;
  Compiler compiler;
  fmt::print("| Kernel | Code | Code, precompiled | Signature | Signature, precompiled |\n");
  fmt::print("|---|---|---|---|---|\n");
  for (const Sample& sample : samples) {
    fmt::print("| {} |", sample.name);
    for (const CompileGoal goal : {CompileGoal::code, CompileGoal::signature}) {
      for (const bool precompile : {false, true}) {
        fmt::print(" {:.0f} |", milliseconds(compiler, sample, goal, precompile));
      }
    }
    fmt::print("\n");
  }
}

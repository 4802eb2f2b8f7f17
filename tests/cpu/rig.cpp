#include "cpu/rig.h"

#include "compile/compiler.h"

namespace kernelpad::cpu {

std::string compiled(const std::string& source, Build build) {
  CompileJob job = {.file = "/test/kernel.cu", .cubin = false};
  job.unsaved[job.file] = "#define KERNEL extern \"C\" __global__ void\n#line 1\n" + source;
  if (build == Build::debug) {
    job.options = {"-G"};
  }
  const CompileResult result = Compiler().compile(job);
  if (!result.error.empty()) {
    throw Error(result.error);
  }
  return result.image.ptx;
}

std::string ptx_kernel(const std::string& body) {
  return ".version 9.0\n.target sm_90\n.address_size 64\n"
         ".entry k(.param .u64 out) { .reg .pred %p<8>; .reg .b16 %h<8>; .reg .b32 %r<8>; "
         ".reg .b64 %d<8>, %out; ld.param.u64 %out, [out];\n" +
         body + "\n}\n";
}

std::vector<InstructionSet> instruction_sets() {
  return table(static_cast<int>(best_instruction_set()) + 1,
               [](int set) { return static_cast<InstructionSet>(set); });
}

INSTANTIATE_TEST_SUITE_P(Builds, EachBuild, testing::Values(Build::optimised, Build::debug),
                         [](const auto& test) {
                           return test.param == Build::debug ? "debug" : "optimised";
                         });

}  // namespace kernelpad::cpu

#include "ptx/parser.h"

#include <bit>

#include <gmock/gmock.h>

#include "support/error.h"

namespace kernelpad::ptx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = Operand::Kind;

const std::string header = ".version 9.0\n.target sm_90a, debug\n.address_size 64\n";

const std::string sample = header + R"(
.global .align 4 .u32 table[2][3] = {{1}, {4, 5}};
.global .u64 pointer = generic(table)+4;
.global .u8 bytes[] = {7, 0xFF00(generic(table))};
.visible .entry kernel(.param .u64 .ptr .global .align 16 out, .param .align 8 .b8 pair[16])
.maxntid 64, 2 .minnctapersm 1
{
  .reg .b32 %r<2000000000>;
  .reg .pred p;
  .loc 1 10 3
  .loc 2 20 5, function_name $L__info_string0, inlined_at 1 10 3
  .loc 3 30 7, function_name $L__info_string1+4, inlined_at 2 20 5
  @!p ld.global.L1::no_allocate.v2.u32 {%r1, _}, [table+-4];
  { .reg .b32 %r1; again: mov.u32 %r1, %tid.x; bra again; }
  { bra again; again: mov.f32 %r1, -1.5e+0; }
  wgmma.fence.sync.aligned;
}
.file 1 "caf\303\251.cu"
.section .debug_str { $L__info_string0: .b8 1, 2 }
)";

Error error_in(const std::string& text) {
  try {
    parse(text, "bad.ptx");
  } catch (const Error& error) {
    return error;
  }
  return Error(Status::passed, "it parsed");
}

TEST(Parser, ReadsTheHeaderAndSignatures) {
  const Module module = parse(sample, "sample.ptx");
  EXPECT_EQ(module.version, 90);
  EXPECT_EQ(module.architecture, 90);
  EXPECT_EQ(module.files.at(1), "café.cu");
  const Function& kernel = module.functions.at(0);
  EXPECT_TRUE(kernel.entry);
  EXPECT_EQ(name_of(kernel.parameters.at(0).type), "u64");
  EXPECT_EQ(kernel.parameters.at(0).alignment, 8);
  EXPECT_EQ(kernel.parameters.at(1).bytes, 16);
  EXPECT_THAT(*kernel.most_threads, ElementsAre(64, 2, 1));
}

TEST(Parser, ReadsInitialisers) {
  const std::vector<Variable> variables = parse(sample, "sample.ptx").variables;
  EXPECT_EQ(variables.at(0).bytes, 24);
  EXPECT_EQ(variables.at(0).initial.at(12), 4);
  EXPECT_EQ(variables.at(1).relocations.at(0).addend, 4);
  EXPECT_EQ(variables.at(2).bytes, 2);
  EXPECT_EQ(variables.at(2).relocations.at(0).shift, 8);
}

TEST(Parser, ResolvesNamesByScope) {
  const Function kernel = parse(sample, "sample.ptx").functions.at(0);
  const std::vector<Instruction>& code = kernel.instructions;
  EXPECT_EQ(code.at(0).spelling(), "ld.global.L1::no_allocate.v2.u32");
  EXPECT_TRUE(code[0].guard->negated);
  EXPECT_EQ(code[0].operands[1].value, -4);
  EXPECT_EQ(code[0].operands[0].parts[1].kind, Kind::sink);
  EXPECT_NE(code.at(1).operands[0].index, code[0].operands[0].parts[0].index);
  EXPECT_EQ(code[1].operands[1].name, "%tid.x");
  EXPECT_EQ(kernel.labels[code.at(2).operands[0].index].instruction, 1);
  EXPECT_EQ(kernel.labels[code.at(3).operands[0].index].instruction, 4);
  EXPECT_EQ(std::bit_cast<double>(code.at(4).operands[1].value), -1.5);
}

TEST(Parser, KeepsTheInliningChain) {
  const Module module = parse(sample, "sample.ptx");
  std::vector<int> lines;
  for (int at = module.functions[0].instructions[0].position; at >= 0;
       at = module.positions[at].inlined_at) {
    lines.push_back(module.positions[at].line);
  }
  EXPECT_THAT(lines, ElementsAre(30, 20, 10));
}

TEST(Parser, NamesDamageAndItsLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"addd.s32 %r0, %r0, 1;", "PTX has no instruction 'addd'; did you mean 'add"},
      {"add.s32 %r0, %r2, 1;", "'%r2' is not a declared"},
      {"bra nowhere;", "'nowhere' is not a declared"},
      {"add.s32 %r0, %r1;", "cannot take 2 operands"},
      {"add.s32 %r0 %r1, 1;", "expected ';'"},
      {"@%r0 ret;", "must be a declared .pred"},
      {"mov.u32 %r0, 1/0;", "divides by zero"},
      {"mov.u32 %r0, 99999999999999999999;", "expected a number"},
      {"twice: twice: ret;", "declared twice"},
      {".local .b8 huge[99999999999][99999999999];", "larger than"},
      {".global .b8 few[1] = {1, 2};", "more initial values"},
      {"\x01", "has no place"},
      {std::string(100000, '{'), "nested too deeply"},
      {"mov.u32 %r0, " + std::string(100000, '('), "nested too deeply"},
      {"mov.u32 %r0, " + std::string(100000, '{'), "nested too deeply"},
  };
  const std::string start = header + ".entry k() { .reg .b32 %r<2>;\n";
  for (const auto& [line, message] : cases) {
    const Error error = error_in(start + line + "}");
    EXPECT_THAT(error.what(), HasSubstr(message));
    EXPECT_EQ(error.status(), Status::invalid);
    EXPECT_EQ(error.where(), (Location{"bad.ptx", 5})) << message;
  }
}

TEST(Parser, RefusesAKernelCutAnywhere) {
  for (size_t end = sample.find(".entry"); end < sample.find("}\n.file"); ++end) {
    EXPECT_EQ(error_in(sample.substr(0, end)).status(), Status::invalid) << end;
  }
}

}  // namespace
}  // namespace kernelpad::ptx

#include "image/image.h"

#include "fixture.h"

namespace kernelpad {
namespace {

using namespace testing;

class ImageTest : public CompileTest {
 protected:
  Image build(int architecture) {
    job = {
        .file = path("k.cu"), .architecture = architecture, .instances = {"ops::fill<float, 2>"}};
    return compiled(R"(__device__ int flag;
      namespace ops {
      template <class T, int N> __global__ void fill(T* x, T value) { x[N] = value + flag; }
      })")
        .image;
  }

  CompileResult open(std::string_view name, std::string_view bytes, CompileGoal goal) {
    job.file = path(name);
    job.goal = goal;
    return compile(bytes);
  }

  static auto is(TypeKind kind, uint64_t bytes) {
    return AllOf(testing::Field(&Type::kind, kind), testing::Field(&Type::bytes, bytes));
  }
};

TEST_F(ImageTest, PtxHasWhatTypesItStates) {
  const std::string ptx = R"(.version 8.0
    .target sm_80
    .address_size 64
    .const .f32 weights[3];
    .global .align 4 .b8 table[12];
    .shared .u32 tile;
    .visible .entry k(.param .u64 out, .param .f64 k_param_1, .param .b32 bits,
                      .param .align 4 .b8 pair[8]) { ret; })";
  const ScopedVariable no_toolkit("KERNELPAD_CUDA", path("absent"));
  EXPECT_EQ(open("k.ptx", ptx + '\0', CompileGoal::code).image.ptx, ptx);
  const Signature signature = open("k.ptx", ptx, CompileGoal::signature).signature;
  ASSERT_THAT(signature.kernels, SizeIs(1));
  EXPECT_EQ(signature.kernels[0].where, (Location{job.file, 7}));
  EXPECT_THAT(signature.kernels[0].parameters,
              ElementsAre(FieldsAre("out", is(TypeKind::any_integer, 8)),
                          FieldsAre("", is(TypeKind::floating, 8)),
                          FieldsAre("bits", is(TypeKind::opaque, 4)),
                          FieldsAre("pair", is(TypeKind::opaque, 8))));
  EXPECT_THAT(signature.variables, ElementsAre(FieldsAre("weights", _, is(TypeKind::array, 12)),
                                               FieldsAre("table", _, is(TypeKind::opaque, 12))));
}

TEST_F(ImageTest, ACubinHasSizes) {
  const std::string cubin = build(90).binary;
  EXPECT_THAT(open("k.cubin", cubin, CompileGoal::code).image,
              FieldsAre(path("k.cubin"), "", cubin));
  const Signature signature = open("k.cubin", cubin, CompileGoal::signature).signature;
  ASSERT_THAT(signature.kernels, SizeIs(1));
  EXPECT_THAT(signature.kernels[0].parameters, ElementsAre(FieldsAre("", is(TypeKind::opaque, 8)),
                                                           FieldsAre("", is(TypeKind::opaque, 4))));
  EXPECT_THAT(signature.variables, ElementsAre(FieldsAre("flag", "flag", is(TypeKind::opaque, 4))));
}

TEST_F(ImageTest, AFatbinGivesItsBestPtx) {
  const Image newer = build(90);
  const std::string fatbin =
      image::make_fatbin({{90, newer.binary}}, {{90, newer.ptx}, {80, build(80).ptx}});
  for (const auto& [architecture, target] :
       {std::pair(75, "sm_80"), {89, "sm_80"}, {90, "sm_90"}, {120, "sm_90"}}) {
    job.architecture = architecture;
    EXPECT_THAT(open("k.fatbin", fatbin, CompileGoal::code).image,
                FieldsAre(path("k.fatbin"), HasSubstr(target), fatbin));
  }
  const Signature signature = open("k.fatbin", fatbin, CompileGoal::signature).signature;
  ASSERT_THAT(signature.kernels, SizeIs(1));
  EXPECT_THAT(signature.kernels[0].parameters.at(1).type, is(TypeKind::floating, 4));
}

TEST_F(ImageTest, HasOnlyTheInstancesAndTypesThatAreInIt) {
  const std::string ptx = build(90).ptx;
  job.instances = {"ops::fill<float,2>"};
  EXPECT_EQ(open("k.ptx", ptx, CompileGoal::code).instance_symbols.at(job.instances[0]),
            "_ZN3ops4fillIfLi2EEEvPT_S1_");
  job.types = {"float4", "Point"};
  EXPECT_EQ(open("k.ptx", ptx, CompileGoal::signature).culprit, "Point");
  job.instances = {"ops::fill<int, 2>"};
  const CompileResult result = open("k.ptx", ptx, CompileGoal::code);
  EXPECT_EQ(result.culprit, job.instances[0]);
  EXPECT_THAT(result.error, EndsWith("the image has ops::fill<float, 2>"));
}

TEST_F(ImageTest, DamageIsInvalidAndHasAPlace) {
  const std::string cubin = build(90).binary;
  const CompileResult cut = open("k.cubin", cubin.substr(0, cubin.size() / 2), CompileGoal::code);
  EXPECT_EQ(cut.status, Status::invalid);
  EXPECT_THAT(lines_of(cut), ElementsAre(StartsWith("k.cubin:0:0: error: k.cubin is a damaged")));
  const CompileResult wrong =
      open("k.ptx", ".version 8.0\n.target sm_80\n.entry k() {\n  rett;\n}", CompileGoal::code);
  EXPECT_EQ(wrong.status, Status::invalid);
  EXPECT_THAT(lines_of(wrong), ElementsAre(StartsWith("k.ptx:4:")));
  EXPECT_THAT(wrong.dependencies, SizeIs(1));
}

}  // namespace
}  // namespace kernelpad

#include "compile/builtin_types.h"
#include "fixture.h"

namespace kernelpad {
namespace {

using namespace testing;
using SignatureTest = CompileTest;

std::vector<std::string> declarations(const KernelSignature& kernel) {
  std::vector<std::string> list;
  list.reserve(kernel.parameters.size());
  for (const auto& [name, type] : kernel.parameters) {
    list.push_back(type.spelling + " " + name + " is " + type.name);
  }
  return list;
}

std::string layout(const Type& type) {
  std::string text;
  for (const Field& field : type.fields) {
    text += field.type.name + " " + field.name + "@" + std::to_string(field.offset) + "; ";
  }
  return text + std::to_string(type.bytes) + " bytes";
}

template <typename Item>
std::vector<std::string> names(const std::vector<Item>& items) {
  std::vector<std::string> list;
  list.reserve(items.size());
  for (const Item& item : items) {
    list.push_back(item.name);
  }
  return list;
}

TEST_F(SignatureTest, GivesNamesSpellingsAndResolvedTypes) {
  const Signature signature = signature_of(R"(typedef float real;
    __global__ void k(const real* __restrict__ x, size_t n, bool, float (*rows)[4],
                      int* const* table, void (*call)(int), void* any, const int& count) {})");
  ASSERT_EQ(signature.kernels.size(), 1);
  const KernelSignature& kernel = signature.kernels[0];
  EXPECT_EQ(kernel.where, (Location{job.file, 2}));
  EXPECT_THAT(declarations(kernel),
              ElementsAre("const real* x is float*", "size_t n is unsigned long", "bool  is bool",
                          "float (*)[4] rows is float (*)[4]", "int* const* table is int**",
                          "void (*)(int) call is void (*)(int)", "void* any is void*",
                          "const int& count is int&"));
  EXPECT_EQ(kernel.parameters[0].type.target.at(0).kind, TypeKind::floating);
  EXPECT_EQ(kernel.parameters[1].type.kind, TypeKind::unsigned_integer);
  EXPECT_EQ(kernel.parameters[2].type.kind, TypeKind::boolean);
  EXPECT_EQ(kernel.parameters[3].type.target.at(0).bytes, 16);
  EXPECT_EQ(kernel.parameters[6].type.target.at(0).kind, TypeKind::opaque);
}

TEST_F(SignatureTest, LaysOutStructsWithBasesAndArrays) {
  const Signature signature = signature_of(R"(namespace sim {
      struct Empty {};
      struct Base { __device__ Base() {} int id; char flag; };
      struct Node : Empty, Base {
        static const int limit = 3;
        char tag;
        float matrix[2][3];
        struct { short inner; };
        Node* next;
      };
    }
    __global__ void k(sim::Node node) {})");
  const Type& node = signature.kernels.at(0).parameters.at(0).type;
  EXPECT_EQ(node.name, "sim::Node");
  EXPECT_EQ(layout(node),
            "int id@0; char flag@4; char tag@5; float[2][3] matrix@8; short inner@32; "
            "sim::Node* next@40; 48 bytes");
  const Type& matrix = node.fields.at(3).type;
  EXPECT_EQ(matrix.count, 2);
  EXPECT_EQ(matrix.bytes, 24);
  EXPECT_EQ(matrix.target.at(0).name, "float[3]");
  EXPECT_EQ(matrix.target.at(0).target.at(0).kind, TypeKind::floating);
}

TEST_F(SignatureTest, RecordsThatAreMoreThanFieldsAreOpaque) {
  job.types = {"Bits", "Either", "Virtual", "HoldsUnion"};
  const Signature signature = signature_of(R"(
    struct Bits { long a : 3; };
    union Either { int a; double b; };
    struct Virtual { __device__ virtual void f() {} };
    struct HoldsUnion { int a; union { int b; float c; }; };)");
  EXPECT_THAT(signature.types,
              AllOf(SizeIs(4), Each(AllOf(testing::Field(&Type::kind, TypeKind::opaque),
                                          testing::Field(&Type::bytes, 8)))));
}

TEST_F(SignatureTest, GivesEnumerators) {
  const Signature signature = signature_of(R"(
    namespace ops { enum class Mode : short { back = -1, far = 300 }; }
    enum Mask { none, every = 0xffffffff };
    __global__ void k(ops::Mode mode, Mask mask) {})");
  const Type& mode = signature.kernels.at(0).parameters.at(0).type;
  EXPECT_EQ(mode.name, "ops::Mode");
  EXPECT_EQ(mode.kind, TypeKind::signed_integer);
  EXPECT_EQ(mode.bytes, 2);
  EXPECT_THAT(mode.enumerators, ElementsAre(FieldsAre("back", -1), FieldsAre("far", 300)));
  const Type& mask = signature.kernels.at(0).parameters.at(1).type;
  EXPECT_EQ(mask.kind, TypeKind::unsigned_integer);
  EXPECT_THAT(mask.enumerators, ElementsAre(FieldsAre("none", 0), FieldsAre("every", 0xffffffff)));
}

TEST_F(SignatureTest, ListsKernelsInSourceOrder) {
  scratch.write("middle.cuh", "\n\n\n\n\n\n\nstatic __global__ void middle() {}");
  const Signature signature = signature_of(R"(extern "C" __global__ void zeta() {}
    #include "middle.cuh"
    namespace a::b { __global__ void twin(int) {}
                     __global__ void twin(float) {} }
    namespace { __global__ void hidden() {} }
    __device__ void helper() {})");
  EXPECT_THAT(names(signature.kernels),
              ElementsAre("zeta", "middle", "a::b::twin", "a::b::twin", "hidden"));
  EXPECT_EQ(signature.kernels.at(3).symbol, "_ZN1a1b4twinEf");
}

TEST_F(SignatureTest, ListsVariables) {
  const Signature signature = signature_of(R"(
    __device__ int flag;
    namespace tables { static __constant__ float weights[5]; }
    __shared__ int tile;
    __global__ void k() { static int calls; calls += tile + tables::weights[flag]; })");
  ASSERT_THAT(names(signature.variables), ElementsAre("flag", "tables::weights"));
  EXPECT_EQ(signature.variables[1].type.name, "float[5]");
  EXPECT_EQ(signature.variables[1].type.bytes, 20);
}

// Each goal has a process of its own, and NVRTC may put the process's number into such symbols.
TEST_F(SignatureTest, SymbolsWithInternalLinkageAreTheSameInTheCode) {
  const std::string source = R"(namespace state { static __device__ int count; }
    namespace { __global__ void k() { ++state::count; } })";
  const std::string ptx = compile(source).image.ptx;
  job.types = {"int"};
  const Signature signature = signature_of(source);
  EXPECT_THAT(ptx, HasSubstr(signature.kernels.at(0).symbol));
  EXPECT_THAT(ptx, HasSubstr(signature.variables.at(0).symbol));
  EXPECT_THAT(ptx, Not(HasSubstr("_" + std::to_string(getpid()))));
}

TEST_F(SignatureTest, LooksUpTypesThatNoKernelUses) {
  job.types = {"a::Point", "b::Point", "Pair<double>", "real", "char[3]"};
  const Signature signature = signature_of(R"(
    namespace a { struct Point { float x, y; }; }
    namespace b { struct alignas(16) Point { int id; }; }
    template <class T> struct Pair { T first, second; };
    using real = double;
    extern "C" __global__ void k(const b::Point* points) {})");
  ASSERT_THAT(names(signature.types),
              ElementsAre("a::Point", "b::Point", "Pair<double>", "double", "char[3]"));
  EXPECT_EQ(layout(signature.types[0]), "float x@0; float y@4; 8 bytes");
  EXPECT_EQ(layout(signature.types[1]), "int id@0; 16 bytes");
  EXPECT_EQ(layout(signature.types[2]), "double first@0; double second@8; 16 bytes");
  EXPECT_EQ(signature.types[3].spelling, "real");
  ASSERT_THAT(names(signature.kernels), ElementsAre("k"));
  EXPECT_EQ(signature.kernels[0].parameters.at(0).type.name, "b::Point*");
}

TEST_F(SignatureTest, RefusesWhatIsNoCompleteType) {
  job.goal = CompileGoal::signature;
  for (const std::string name : {"Pointt", "Declared", "void", "k", "int /*", "a\nb"}) {
    job.types = {"int", name};
    const CompileResult result = compile("struct Declared; __global__ void k() {}");
    EXPECT_EQ(result.status, Status::invalid) << name;
    EXPECT_EQ(result.culprit, name);
  }
}

TEST_F(SignatureTest, AnOpenBraceIsNotBlamedOnATypeOrAnInstance) {
  job.goal = CompileGoal::signature;
  job.types = {"int"};
  job.instances = {"k<int>"};
  const CompileResult result =
      compile("template <class T> __global__ void k() {}\n__global__ void f() {\n");
  EXPECT_EQ(result.status, Status::compile_error);
  EXPECT_THAT(lines_of(result),
              ElementsAre("k.cu:2:0: error: expected a \"}\"", StartsWith("k.cu:2:21: note:")));
}

TEST_F(SignatureTest, LayoutIsThatOfTheRealCode) {
  const std::string source = R"(struct Data {
    #ifdef __CUDACC_DEBUG__
      int check;
    #endif
      int value; };
    __global__ void k(Data data) {})";
  EXPECT_EQ(signature_of(source).kernels.at(0).parameters.at(0).type.bytes, 4);
  job.options = {"-G"};
  EXPECT_EQ(signature_of(source).kernels.at(0).parameters.at(0).type.bytes, 8);
}

constexpr const char* templates = R"(namespace ops {
  template <class T, int N> __global__ void __launch_bounds__(32) scale(T* x) {
    *x *= N;
  }
  template <> __global__ void scale<char, 0>(char*) {}
}
template <class... Items> static __global__ void pack(Items... items) {}
__global__ void plain() {})";

TEST_F(SignatureTest, InstantiatesTemplates) {
  job.defines = {{"WIDTH", "3"}};
  job.instances = {"ops::scale<float, WIDTH>", "pack<int, double>"};
  const CompileResult code = compile(templates);
  EXPECT_EQ(code.instance_symbols.at(job.instances[0]), "_ZN3ops5scaleIfLi3EEEvPT_");
  EXPECT_THAT(code.image.ptx, HasSubstr(code.instance_symbols.at(job.instances[1])));
  const Signature signature = signature_of(templates);
  EXPECT_THAT(signature.templates, ElementsAre("ops::scale", "pack"));
  ASSERT_THAT(names(signature.kernels), ElementsAre("ops::scale<float, 3>", "ops::scale<char, 0>",
                                                    "pack<int, double>", "plain"));
  EXPECT_THAT(declarations(signature.kernels[2]),
              ElementsAre("int items is int", "double items is double"));
}

TEST_F(SignatureTest, FindsTemplatesThatAreNeverInstantiated) {
  scratch.write("a.h", "namespace a::b { template <class T> __global__ void declared(T); }");
  const Signature signature = signature_of(R"(#include "a.h"
    namespace { template <class T, class = decltype(T{})> __global__ void braces() {} }
    template <class T> __device__ void helper(T) {}
    namespace outer { struct S {}; template <int N> void __global__ last(void (*call)(S)) {} })");
  EXPECT_THAT(signature.kernels, IsEmpty());
  EXPECT_THAT(signature.templates, ElementsAre("braces", "outer::last", "a::b::declared"));
}

TEST_F(SignatureTest, ABadInstanceListsWhatExists) {
  for (const std::string name : {"ops::scael<float, 3>", "ops::scale<float>", "ops::scale<real, 3>",
                                 "plain<int>", "ops::scale<float, 3"}) {
    job.instances = {"pack<int>", name, "pack<char>"};
    const CompileResult result = compile(templates);
    EXPECT_EQ(result.status, Status::invalid) << name;
    EXPECT_EQ(result.culprit, name);
    EXPECT_THAT(result.error,
                AllOf(HasSubstr("plain"), HasSubstr("ops::scale<...> and pack<...>")));
  }
}

TEST_F(SignatureTest, AnErrorInAnInstancesBodyIsOnItsLine) {
  job.instances = {"ops::scale<float2, 3>"};
  const CompileResult result = compile(templates);
  EXPECT_EQ(result.status, Status::compile_error);
  EXPECT_THAT(lines_of(result), Contains(StartsWith("k.cu:3:8: error: no operator \"*=\"")));
}

TEST_F(SignatureTest, BuiltinTypesAgreeWithTheCompiler) {
  job.types = {"bool",          "char",
               "signed char",   "char unsigned",
               "short int",     "unsigned",
               "signed",        "long unsigned int",
               "long int long", "unsigned long long",
               "float",         "double",
               "int8_t",        "uint16_t",
               "std::int64_t",  "uintptr_t",
               "size_t",        "ptrdiff_t",
               "half",          "half2",
               "nv_bfloat16",   "__nv_bfloat162",
               "char3",         "uchar4",
               "ushort1",       "long2",
               "ulonglong3",    "float4",
               "double2",       "dim3"};
  std::string source = "#include <cstdint>\n#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n";
  for (const std::string& spelling : job.types) {
    const Type type = builtin_type(spelling).value();
    source += "static_assert(sizeof(" + spelling + ") == " + std::to_string(type.bytes) + ");\n";
  }
  const Signature signature = signature_of(source);
  ASSERT_EQ(signature.types.size(), job.types.size());
  for (const Type& type : signature.types) {
    const Type builtin = builtin_type(type.spelling).value();
    EXPECT_EQ(builtin.name, type.name);
    EXPECT_EQ(builtin.kind, type.kind) << type.spelling;
    EXPECT_EQ(layout(builtin), layout(type));
  }
  EXPECT_EQ(builtin_type("half")->kind, TypeKind::half);
  EXPECT_EQ(layout(*builtin_type("char3")),
            "signed char x@0; signed char y@1; signed char z@2; 3 bytes");
}

TEST(BuiltinType, KnowsNoOtherSpellings) {
  for (const char* spelling : {"", "Point", "float5", "long long long", "short long", "char int",
                               "signed unsigned", "unsigned float", "int*", "long double"}) {
    EXPECT_FALSE(builtin_type(spelling)) << spelling;
  }
}

}  // namespace
}  // namespace kernelpad

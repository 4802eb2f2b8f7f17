#include "compile/source/stand_in_headers.h"

#include <iterator>
#include <sstream>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace kernelpad::compile {
namespace {

using Headers = std::map<std::string, std::string>;

// A C header, which also serves under its C++ name. NVRTC itself declares the functions.
struct StandIn {
  std::string_view stem;       // "math" gives <math.h> and <cmath>
  std::string text = {};       // comes first
  std::string macros = {};     // NAME=VALUE words; a macro that exists is left as it is
  std::string std_names = {};  // global names that `std` has too
};

std::vector<std::string> words(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

std::string include_stand_in(std::string_view name) {
  return fmt::format("#include \"{}\"\n", stand_in_path(name));
}

// These must be the very types that CCCL declares under NVRTC, since a source may use both.
StandIn integer_types() {
  struct Width {
    int bits;
    std::string_view type;
    std::string_view limits;
    std::string_view suffix;
    std::string_view unsigned_suffix;
  };
  StandIn header{.stem = "stdint", .text = include_stand_in("limits.h")};
  const auto add = [&](std::string_view name, std::string_view macro, const Width& width) {
    header.text +=
        fmt::format("typedef signed {1} {0}_t;\ntypedef unsigned {1} u{0}_t;\n", name, width.type);
    header.macros += fmt::format("{0}_MIN={1}_MIN {0}_MAX={1}_MAX U{0}_MAX=U{2}_MAX ", macro,
                                 width.limits, width.bits == 8 ? "CHAR" : width.limits);
    header.std_names += fmt::format("{0}_t u{0}_t ", name);
  };
  const Width widest{64, "long long", "LLONG", "##LL", "##ULL"};
  for (const Width& width : {Width{8, "char", "SCHAR", "", ""}, Width{16, "short", "SHRT", "", ""},
                             Width{32, "int", "INT", "", "##U"}, widest}) {
    const std::string bits = std::to_string(width.bits);
    add("int" + bits, "INT" + bits, width);
    add("int_fast" + bits, "INT_FAST" + bits, width);
    add("int_least" + bits, "INT_LEAST" + bits, width);
    header.macros += fmt::format("INT{0}_C(x)=x{1} UINT{0}_C(x)=x{2} ", bits, width.suffix,
                                 width.unsigned_suffix);
  }
  add("intptr", "INTPTR", widest);
  add("intmax", "INTMAX", widest);
  header.macros += "SIZE_MAX=ULONG_MAX PTRDIFF_MIN=LONG_MIN PTRDIFF_MAX=LONG_MAX";
  return header;
}

StandIn mathematics() {
  StandIn header{.stem = "math"};
  header.macros = R"(
      INFINITY=(1.0f/0.0f) NAN=(0.0f/0.0f) HUGE_VALF=(1.0f/0.0f) HUGE_VAL=(1.0/0.0)
      M_E=2.7182818284590452354 M_LOG2E=1.4426950408889634074 M_LOG10E=0.43429448190325182765
      M_LN2=0.69314718055994530942 M_LN10=2.30258509299404568402 M_PI=3.14159265358979323846
      M_PI_2=1.57079632679489661923 M_PI_4=0.78539816339744830962 M_1_PI=0.31830988618379067154
      M_2_PI=0.63661977236758134308 M_2_SQRTPI=1.12837916709551257390
      M_SQRT2=1.41421356237309504880 M_SQRT1_2=0.70710678118654752440)";
  header.std_names = "abs isfinite isinf isnan signbit";
  for (const std::string& function : words(R"(
      acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1
      fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10
      log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder remquo rint round
      scalbln scalbn sin sinh sqrt tan tanh tgamma trunc)")) {
    header.std_names += fmt::format(" {0} {0}f", function);
  }
  return header;
}

constexpr const char* integer_limits = R"(
    CHAR_BIT=8 SCHAR_MIN=(-128) SCHAR_MAX=127 UCHAR_MAX=255 CHAR_MIN=SCHAR_MIN CHAR_MAX=SCHAR_MAX
    SHRT_MIN=(-32768) SHRT_MAX=32767 USHRT_MAX=65535
    INT_MIN=(-INT_MAX-1) INT_MAX=2147483647 UINT_MAX=4294967295U
    LONG_MIN=(-LONG_MAX-1) LONG_MAX=9223372036854775807L ULONG_MAX=18446744073709551615UL
    LLONG_MIN=(-LLONG_MAX-1) LLONG_MAX=9223372036854775807LL ULLONG_MAX=18446744073709551615ULL)";

constexpr const char* floating_limits = R"(
    FLT_RADIX=2 FLT_MANT_DIG=24 FLT_DIG=6 FLT_DECIMAL_DIG=9
    FLT_MIN_EXP=(-125) FLT_MAX_EXP=128 FLT_MIN_10_EXP=(-37) FLT_MAX_10_EXP=38
    FLT_MAX=3.40282346638528859812e+38F FLT_MIN=1.17549435082228750797e-38F
    FLT_EPSILON=1.1920928955078125e-7F FLT_TRUE_MIN=1.40129846432481707092e-45F
    DBL_MANT_DIG=53 DBL_DIG=15 DBL_DECIMAL_DIG=17
    DBL_MIN_EXP=(-1021) DBL_MAX_EXP=1024 DBL_MIN_10_EXP=(-307) DBL_MAX_10_EXP=308
    DBL_MAX=1.79769313486231570815e+308 DBL_MIN=2.22507385850720138309e-308
    DBL_EPSILON=2.22044604925031308085e-16 DBL_TRUE_MIN=4.94065645841246544177e-324)";

// Unlike the others it has no guard: each inclusion looks at NDEBUG again.
constexpr const char* assertions = R"(
#undef assert
#ifdef NDEBUG
#define assert(...) static_cast<void>(0)
#else
#define assert(...) ((__VA_ARGS__) ? static_cast<void>(0) : \
    __assertfail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__, sizeof(char)))
#endif
)";

std::string text_of(const StandIn& header) {
  std::string text = fmt::format("#ifndef __KERNELPAD_{0}\n#define __KERNELPAD_{0}\n{1}",
                                 header.stem, header.text);
  for (const std::string& macro : words(header.macros)) {
    const size_t equals = macro.find('=');
    text += fmt::format("#ifndef {}\n#define {} {}\n#endif\n",
                        macro.substr(0, macro.find_first_of("(=")), macro.substr(0, equals),
                        macro.substr(equals + 1));
  }
  for (const std::string& name : words(header.std_names)) {
    text += fmt::format("namespace std {{ using ::{}; }}\n", name);
  }
  return text + "#endif\n";
}

// The toolkit's own header has the device-wide algorithms too, which are host code.
std::string cub_classes() {
  std::string text;
  for (const std::string& name : words(R"(
      block/block_adjacent_difference block/block_discontinuity block/block_exchange
      block/block_histogram block/block_load block/block_merge_sort block/block_radix_rank
      block/block_radix_sort block/block_reduce block/block_scan block/block_shuffle
      block/block_store warp/warp_exchange warp/warp_load warp/warp_merge_sort warp/warp_reduce
      warp/warp_scan warp/warp_store thread/thread_load thread/thread_operators
      thread/thread_reduce thread/thread_scan thread/thread_store)")) {
    text += fmt::format("#include <cub/{}.cuh>\n", name);
  }
  return text;
}

Headers make_headers() {
  const std::vector<StandIn> stand_ins = {
      integer_types(),
      mathematics(),
      {.stem = "limits", .macros = integer_limits},
      {.stem = "float", .macros = floating_limits},
      {.stem = "stddef",
       .macros = "offsetof(type,member)=((size_t)__INTADDR__(&((type*)0)->member))",
       .std_names = "size_t ptrdiff_t"},
      {.stem = "stdio", .std_names = "size_t printf"},
      {.stem = "stdlib", .std_names = "size_t abs labs llabs malloc free"},
      {.stem = "string", .std_names = "size_t memcpy memset"},
  };
  Headers headers;
  const auto add = [&](std::string_view name, std::string text) {
    headers[stand_in_path(name)] = std::move(text);
  };
  for (const StandIn& header : stand_ins) {
    const std::string name = fmt::format("{}.h", header.stem);
    add(name, text_of(header));
    add(fmt::format("c{}", header.stem), include_stand_in(name));
  }
  add("assert.h", assertions);
  add("cassert", assertions);
  add("cub/cub.cuh", cub_classes());
  // The toolkit's own declares host functions, which NVRTC refuses.
  add("cuda.h",
      include_stand_in("stdint.h") + include_stand_in("stdlib.h") +
          "#define CUDA_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)\n");
  return headers;
}

}  // namespace

std::string stand_in_path(std::string_view name) {
  return fmt::format("{}include/{}", unit_folder, name);
}

const Headers& stand_in_headers() {
  static const Headers headers = make_headers();
  return headers;
}

}  // namespace kernelpad::compile

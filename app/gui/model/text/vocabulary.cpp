#include "model/text/vocabulary.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace kernelpad::gui::editing {
namespace {

struct Group {
  TokenKind kind;
  std::string_view remark;
  std::string_view names;  // with a space between them
};

constexpr TokenKind keyword = TokenKind::keyword;
constexpr TokenKind builtin = TokenKind::builtin;

constexpr Group cuda_groups[] = {
    {builtin, "this thread in its block", "threadIdx"},
    {builtin, "this block in the grid", "blockIdx"},
    {builtin, "threads in a block", "blockDim"},
    {builtin, "blocks in the grid", "gridDim"},
    {builtin, "threads in a warp", "warpSize"},
    {builtin, "a kernel", "__global__"},
    {builtin, "one copy for each block", "__shared__"},
    {builtin, "waits for the block", "__syncthreads"},
    {builtin, "(mask) waits for the warp", "__syncwarp"},
    {builtin, "qualifier",
     "__device__ __constant__ __restrict__ __host__ __managed__ __forceinline__ __noinline__ "
     "__launch_bounds__ __align__ __grid_constant__"},
    {keyword, "type",
     "float int unsigned double void bool char short long signed auto size_t half half2 dim3 "
     "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t ptrdiff_t uintptr_t float2 "
     "float3 float4 double2 double3 double4 int2 int3 int4 uint2 uint3 uint4 char2 char4 uchar2 "
     "uchar3 uchar4 short2 short4 ushort2 ushort4 longlong2 ulonglong2 __half __half2 "
     "__nv_bfloat16 __nv_bfloat162 cudaTextureObject_t"},
    {keyword, "keyword",
     "const constexpr if else for while do return break continue switch case default struct class "
     "enum union template typename typedef using namespace static extern inline volatile sizeof "
     "true false nullptr static_cast reinterpret_cast const_cast static_assert alignas alignof asm "
     "decltype operator public private protected this new delete goto friend virtual explicit "
     "mutable noexcept concept requires consteval"},
    {builtin, "(address, value)",
     "atomicAdd atomicSub atomicMin atomicMax atomicExch atomicInc atomicDec atomicAnd atomicOr "
     "atomicXor"},
    {builtin, "(address, expected, value)", "atomicCAS"},
    {builtin, "(mask, value, lane)", "__shfl_sync"},
    {builtin, "(mask, value, distance)", "__shfl_down_sync __shfl_up_sync"},
    {builtin, "(mask, value, lane_mask)", "__shfl_xor_sync"},
    {builtin, "(mask, predicate)", "__ballot_sync __all_sync __any_sync"},
    {builtin, "(mask, value)",
     "__match_any_sync __reduce_add_sync __reduce_min_sync __reduce_max_sync"},
    {builtin, "(predicate)", "__syncthreads_count __syncthreads_and __syncthreads_or"},
    {builtin, "orders memory accesses", "__threadfence __threadfence_block __threadfence_system"},
    {builtin, "(format, ...)", "printf"},
    {builtin, "(condition)", "assert"},
    {builtin, "(x)",
     "sqrtf rsqrtf expf exp2f logf log2f log10f sinf cosf tanf tanhf erff fabsf floorf ceilf "
     "roundf truncf sqrt rsqrt exp log sin cos tanh fabs abs floor ceil isnan isinf __expf __logf "
     "__sinf __cosf __saturatef __popc __popcll __clz __ffs __brev"},
    {builtin, "(x, y)",
     "min max fminf fmaxf fmin fmax powf pow fmodf atan2f hypotf __fdividef __powf __umulhi "
     "__hadd __hmul __hadd2 __hmul2"},
    {builtin, "(x, y, z)", "fmaf fma __hfma __hfma2 __dp4a __byte_perm"},
    {builtin, "conversion",
     "__float2half __half2float __float2bfloat16 __bfloat162float __float_as_int __int_as_float "
     "__float_as_uint __uint_as_float __float2int_rn"},
    {builtin, "makes a vector",
     "make_float2 make_float3 make_float4 make_double2 make_int2 make_int3 make_int4 make_uint2 "
     "make_uint4 make_uchar4"},
    {builtin, "built-in", "__ldg __activemask __nanosleep __trap clock64 tex1Dfetch tex2D tex3D"},
};

constexpr Group ptx_groups[] = {
    {keyword, "instruction",
     "abs add and atom bar bfe bfi bra brev call clz cos cvt cvta div ex2 exit fma ld lg2 mad max "
     "membar min mov mul neg not or popc prmt rcp red rem ret rsqrt selp setp shfl shl shr sin "
     "sqrt "
     "st sub trap vote xor"},
    {keyword, "state space", "global shared local param const reg"},
};

constexpr Group toml_groups[] = {
    {keyword, "table", "vars defines buffers launch reference check"},
    {builtin, "key",
     "source options timeout sanitize seed requires expect type shape init file symbol kernel grid "
     "block shared args repeat buffer equals holds against rtol atol hint printf"},
};

std::vector<Word> words_of(std::span<const Group> groups) {
  std::vector<Word> words;
  for (const Group& group : groups) {
    for (size_t start = 0; start < group.names.size();) {
      const size_t end = std::min(group.names.find(' ', start), group.names.size());
      words.push_back({group.names.substr(start, end - start), group.kind, group.remark});
      start = end + 1;
    }
  }
  return words;
}

}  // namespace

std::span<const Word> vocabulary(Language language) {
  // In the order of Language.
  static const std::vector<Word> words[] = {
      {}, words_of(cuda_groups), words_of(ptx_groups), words_of(toml_groups)};
  return words[static_cast<size_t>(language)];
}

std::optional<TokenKind> cuda_word_kind(std::string_view name) {
  static const auto kinds = [] {
    std::unordered_map<std::string_view, TokenKind> by_name;
    for (const Word& word : vocabulary(Language::cuda)) {
      by_name[word.name] = word.kind;
    }
    return by_name;
  }();
  if (const auto found = kinds.find(name); found != kinds.end()) {
    return found->second;
  }
  return name.starts_with("__") ? std::optional(builtin) : std::nullopt;
}

}  // namespace kernelpad::gui::editing

#include <chrono>

#include <fmt/format.h>

#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

using enum Special::Scope;
using Where = const ThreadPlace&;

u32 lane_bit(Where place) {
  return 1U << place.thread % warp_lanes;
}

template <u32 value>
constexpr Special always = {[](Where) { return value; }, launch};

template <u32 Dim3::* axis>
struct Axis {
  static constexpr Special thread_index = {
      [](Where place) { return coordinates(place.thread, place.launch.block).*axis; }, thread};
  static constexpr Special block_index = {[](Where place) { return place.block.*axis; }, block};
  static constexpr Special block_size = {[](Where place) { return place.launch.block.*axis; },
                                         launch};
  static constexpr Special grid_size = {[](Where place) { return place.launch.grid.*axis; },
                                        launch};
};

using X = Axis<&Dim3::x>;
using Y = Axis<&Dim3::y>;
using Z = Axis<&Dim3::z>;

constexpr std::pair<std::string_view, Special> specials[] = {
    {"%tid.x", X::thread_index},
    {"%tid.y", Y::thread_index},
    {"%tid.z", Z::thread_index},
    {"%ctaid.x", X::block_index},
    {"%ctaid.y", Y::block_index},
    {"%ctaid.z", Z::block_index},
    {"%ntid.x", X::block_size},
    {"%ntid.y", Y::block_size},
    {"%ntid.z", Z::block_size},
    {"%nctaid.x", X::grid_size},
    {"%nctaid.y", Y::grid_size},
    {"%nctaid.z", Z::grid_size},
    {"%laneid", {[](Where place) { return place.thread % warp_lanes; }, thread}},
    {"%warpid", {[](Where place) { return place.thread / warp_lanes; }, thread}},
    {"%lanemask_eq", {lane_bit, thread}},
    {"%lanemask_lt", {[](Where place) { return lane_bit(place) - 1; }, thread}},
    {"%lanemask_le", {[](Where place) { return 2 * lane_bit(place) - 1; }, thread}},
    {"%lanemask_ge", {[](Where place) { return -lane_bit(place); }, thread}},
    {"%lanemask_gt", {[](Where place) { return -(2 * lane_bit(place)); }, thread}},
    {"%nwarpid", always<64>},
    {"%smid", always<0>},
    {"%nsmid", always<1>},
    {"%dynamic_smem_size", {[](Where place) { return place.launch.dynamic_shared_bytes; }, launch}},
    // Where cooperative groups look for the grid's barrier.
    {"%envreg1", {[](Where place) -> u32 { return place.grid_workspace >> 32; }, launch}},
    {"%envreg2", {[](Where place) -> u32 { return place.grid_workspace; }, launch}},
};

// The clock ticks once a nanosecond.
const Op* read_clock(Wave& wave, const Op& op) {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  wave.assign(op.out[0], {static_cast<u64>(now.count()) >> op.constant});
  return &op + 1;
}

}  // namespace

Value special_register(Decoder& decoder, const std::string& name) {
  for (const auto& [spelling, special] : specials) {
    if (spelling == name) {
      return decoder.pinned(decoder.symbols().special_slot(special), special.scope != block);
    }
  }
  if (name.starts_with("%clock") || name.starts_with("%globaltimer")) {
    const Value time = decoder.intermediate(sizeof(u64));
    decoder.emit({read_clock}, {}, {time}).constant = name.ends_with("_hi") ? 32 : 0;
    return time;
  }
  if (name == "%reserved_smem_offset_1") {
    return decoder.constant(decoder.symbols().reserved_shared_address());
  }
  decoder.unsupported(fmt::format("the special register {}", name));
}

}  // namespace kernelpad::cpu

#include <fmt/format.h>

#include "device/cpu/execute/block.h"
#include "device/cpu/execute/faults.h"
#include "device/cpu/instructions/definitions.h"
#include "device/cpu/instructions/warp.h"

namespace kernelpad::cpu {
namespace {

// The inputs are the barrier, the number of threads and, if it votes, a predicate.
template <bool waits, bool votes>
const Op* run_barrier(Wave& wave, const Op& op) {
  const Mask ayes = votes ? Mask::of_flags(wave.read<Flag>(op.in[2]), wave.paths.groups()) : Mask();
  const auto arrive = [&](const Mask& lanes) {
    const uint64_t id = wave.value(op.in[0], lanes.lowest());
    if (id >= Barriers::count) {
      throw Fault(finding_at(
          wave, op, lanes, FindingKind::trap,
          fmt::format("uses barrier {}, but a block has only 0 to {}", id, Barriers::count - 1)));
    }
    const u32 expected = wave.value(op.in[1], lanes.lowest());
    wave.block.barriers.arrive(id, wave,
                               {lanes, expected, waits, votes, votes ? (ayes & lanes).count() : 0});
  };
  if ((wave[op.in[0]].shape | wave[op.in[1]].shape) == uniform) {
    arrive(wave.paths.active());
  } else {
    wave.paths.active().for_each([&](unsigned lane) { arrive(Mask::of_lane(lane)); });
  }
  return waits ? wave.paths.wait(wave.code + op.targets[0], PathState::at_barrier)
               : wave.follow(op, op.targets[0]);
}

std::vector<Value> barrier_and_count(Decoder& decoder, size_t first, bool counted) {
  return {decoder.source(first, type_of<u32>),
          counted ? decoder.source(first + 1, type_of<u32>) : decoder.constant<u32>(0)};
}

// .and is that no thread votes against.
void barrier_with_vote(Decoder& decoder) {
  const std::string_view operation = decoder.modifiers.take_one_of({"popc", "and", "or"});
  if (operation.empty() || !decoder.modifiers.take(operation == "popc" ? "u32" : "pred")) {
    decoder.unsupported();
  }
  const bool counted = decoder.operand_count() == 4;
  std::vector<Value> in = barrier_and_count(decoder, 1, counted);
  const Value flag = decoder.source(counted ? 3 : 2, predicate_type);
  in.push_back(operation == "and" ? decoder.negation(flag) : flag);
  decoder.pause(run_barrier<true, true>, in);
  Value result = collect_result(decoder);
  if (operation != "popc") {
    result = decoder.compute([](u32 ayes) -> Flag { return ayes != 0; }, result);
  }
  decoder.assign(0, operation == "and" ? decoder.negation(result) : result);
}

void barrier(Decoder& decoder) {
  decoder.modifiers.take("cta");
  decoder.modifiers.take("aligned");
  const std::string_view action = decoder.modifiers.take_one_of({"sync", "arrive", "red"});
  if (action == "sync" && decoder.modifiers.take("warp")) {
    synchronise_warp(decoder, decoder.source(0, type_of<u32>));
  } else if (action == "sync") {
    decoder.pause(run_barrier<true, false>,
                  barrier_and_count(decoder, 0, decoder.operand_count() > 1));
  } else if (action == "arrive") {
    decoder.pause(run_barrier<false, false>, barrier_and_count(decoder, 0, true));
  } else if (action == "red") {
    barrier_with_vote(decoder);
  } else {
    decoder.unsupported();
  }
}

constexpr Definition definitions[] = {{"bar", barrier}, {"barrier", barrier}};

}  // namespace

Definitions barrier_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu

#include "device/cpu/instructions/warp.h"

#include <algorithm>

#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

// Whether every lane that the active ones must wait for is active too.
bool all_present(Wave& wave, const Register& members) {
  if (members.shape != uniform || !wave.meeting.waiting.empty()) {
    return false;
  }
  const Mask absent = wave.paths.alive() - wave.paths.active();
  for (unsigned warp = 0; warp < wave_warps; ++warp) {
    if (wave.paths.active().warp(warp) != 0 && (absent.warp(warp) & members.value.base) != 0) {
      return false;
    }
  }
  return true;
}

// The inputs are two operands and the member mask.
const Op* meet(Wave& wave, const Op& op, Collective collective) {
  Meeting& meeting = wave.meeting;
  const Mask& active = wave.paths.active();
  const std::array in = {wave.read<u32>(op.in[0]), wave.read<u32>(op.in[1])};
  if (all_present(wave, wave[op.in[2]])) {
    for (unsigned first = 0; first < wave.lanes; first += warp_lanes) {
      if (const u32 lanes = active.warp(first / warp_lanes); lanes != 0) {
        collective({{in[0] + first, in[1] + first}, &meeting.result[first], &meeting.flag[first]},
                   lanes);
      }
    }
    return wave.follow(op, op.targets[0]);
  }
  const u32* members = wave.read<u32>(op.in[2]);
  active.for_each([&](unsigned lane) {
    for (size_t operand = 0; operand < in.size(); ++operand) {
      meeting.in[operand][lane] = in[operand][lane];
    }
    meeting.members[lane] = members[lane];
    meeting.collective[lane] = collective;
  });
  meeting.waiting = meeting.waiting | active;
  wave.paths.suspend(wave.code + op.targets[0], PathState::meeting);
  meeting.settle(wave.paths);
  return wave.paths.pick();
}

template <Collective collective>
const Op* run_meeting(Wave& wave, const Op& op) {
  return meet(wave, op, collective);
}

void hold_meeting(Decoder& decoder, Handler handler, std::vector<Value> operands, Value members) {
  operands.resize(2, decoder.constant<u32>(0));
  operands.push_back(members);
  decoder.pause(handler, operands);
}

template <auto field>
Value collect(Decoder& decoder) {
  const Value value = decoder.intermediate(sizeof((Meeting().*field)[0]));
  const Handler handler = [](Wave& wave, const Op& op) {
    wave.assign_lanes(op.out[0], (wave.meeting.*field).data());
    return &op + 1;
  };
  decoder.emit({handler}, {}, {value});
  return value;
}

// To "d" or "d|p".
void assign_results(Decoder& decoder) {
  decoder.assign(decoder.first_of_pair(0), collect_result(decoder));
  if (const ptx::Operand* flag = decoder.second_of_pair(0)) {
    decoder.assign(*flag, collect<&Meeting::flag>(decoder));
  }
}

void give_all(WarpView warp, u32 lanes, u32 result, bool flag = false) {
  for (const unsigned lane : Bits{lanes}) {
    warp.result[lane] = result;
    warp.flag[lane] = flag;
  }
}

const Op* run_active_mask(Wave& wave, const Op& op) {
  auto* masks = reinterpret_cast<u32*>(wave.scratch.data());
  for (unsigned warp = 0; warp < wave_warps; ++warp) {
    std::fill_n(masks + warp * warp_lanes, warp_lanes, wave.paths.active().warp(warp));
  }
  wave.assign_lanes(op.out[0], masks);
  return &op + 1;
}

Value active_mask(Decoder& decoder) {
  const Value mask = decoder.intermediate(sizeof(u32));
  decoder.emit({run_active_mask}, {}, {mask});
  return mask;
}

// The forms from before .sync involve the lanes that happen to be active.
Value members_at(Decoder& decoder, size_t index, bool synchronises) {
  return synchronises ? decoder.source(index, type_of<u32>) : active_mask(decoder);
}

enum class Direction { up, down, butterfly, index };

// The lane to read, with bit 5 set if the one that was asked for is in range.
template <Direction direction>
constexpr LaneFunction source_lane = lane_function([](s32 lane, s32 operand, s32 limits) -> u32 {
  const s32 distance = operand & 31;
  const s32 segment = limits >> 8 & 31;
  const s32 bound = (lane & segment) | (limits & 31 & ~segment);
  const std::array sources = {lane - distance, lane + distance, lane ^ distance,
                              (lane & segment) | (distance & ~segment)};
  const s32 wanted = sources[static_cast<size_t>(direction)];
  const bool in_range = direction == Direction::up ? wanted >= bound : wanted <= bound;
  return in_range ? wanted | warp_lanes : lane;
});

// What a lane that takes no part would give is undefined, so it is poison.
void shuffle_lanes(WarpView warp, u32 lanes) {
  if (lanes == UINT32_MAX) {
    for (unsigned lane = 0; lane < warp_lanes; ++lane) {
      warp.result[lane] = warp.in[0][warp.in[1][lane] % warp_lanes];
    }
    return;
  }
  for (const unsigned lane : Bits{lanes}) {
    const u32 source = warp.in[1][lane] % warp_lanes;
    warp.result[lane] = (lanes >> source & 1) != 0 ? warp.in[0][source] : static_cast<u32>(poison);
  }
}

void shuffle(Decoder& decoder) {
  const bool synchronises = decoder.modifiers.take("sync");
  const auto find_source =
      decoder.take_choice<LaneFunction>({{"up", source_lane<Direction::up>},
                                         {"down", source_lane<Direction::down>},
                                         {"bfly", source_lane<Direction::butterfly>},
                                         {"idx", source_lane<Direction::index>}});
  decoder.modifiers.take("b32");
  const ptx::Type type = bits_type(sizeof(u32));
  const Value source = decoder.apply(
      find_source,
      {special_register(decoder, "%laneid"), decoder.source(2, type), decoder.source(3, type)});
  const Value in_range =
      decoder.compute([](u32 lane) -> Flag { return lane >= warp_lanes; }, source);
  hold_meeting(decoder, run_meeting<shuffle_lanes>, {decoder.source(1, type), source},
               members_at(decoder, 4, synchronises));
  decoder.assign(decoder.first_of_pair(0), collect_result(decoder));
  if (const ptx::Operand* flag = decoder.second_of_pair(0)) {
    decoder.assign(*flag, in_range);
  }
}

enum class Poll { any, all, uniform };

template <Poll poll>
void count_votes(WarpView warp, u32 lanes) {
  u32 ayes = 0;
  for (const unsigned lane : Bits{lanes}) {
    ayes |= (warp.in[0][lane] & 1) << lane;
  }
  const bool carried =
      poll == Poll::any ? ayes != 0 : ayes == lanes || (poll == Poll::uniform && ayes == 0);
  give_all(warp, lanes, ayes, carried);
}

void vote(Decoder& decoder) {
  const bool synchronises = decoder.modifiers.take("sync");
  const auto handler =
      decoder.take_choice<Handler>({{"ballot", run_meeting<count_votes<Poll::any>>},
                                    {"any", run_meeting<count_votes<Poll::any>>},
                                    {"all", run_meeting<count_votes<Poll::all>>},
                                    {"uni", run_meeting<count_votes<Poll::uniform>>}});
  const bool gives_flag = decoder.take_type() == predicate_type;
  hold_meeting(decoder, handler, {decoder.resize(decoder.source(1, predicate_type), sizeof(u32))},
               members_at(decoder, 2, synchronises));
  decoder.assign(0, gives_flag ? collect<&Meeting::flag>(decoder) : collect_result(decoder));
}

// The operands are the low and high words of the value.
template <bool all>
void match_lanes(WarpView warp, u32 lanes) {
  for (u32 left = lanes; left != 0;) {
    const unsigned leader = std::countr_zero(left);
    u32 alike = 0;
    for (const unsigned lane : Bits{left}) {
      alike |= u32{warp.in[0][lane] == warp.in[0][leader] && warp.in[1][lane] == warp.in[1][leader]}
               << lane;
    }
    give_all(warp, alike, !all || alike == lanes ? alike : 0, alike == lanes);
    left &= ~alike;
  }
}

void match(Decoder& decoder) {
  decoder.modifiers.take("sync");
  const auto handler = decoder.take_choice<Handler>(
      {{"any", run_meeting<match_lanes<false>>}, {"all", run_meeting<match_lanes<true>>}});
  const Value value = decoder.resize(decoder.source(1, decoder.take_type()), sizeof(u64));
  const Value high =
      decoder.compute<Form::serial>([](u64 both) -> u32 { return both >> 32; }, value);
  hold_meeting(decoder, handler, {decoder.resize(value, sizeof(u32)), high},
               members_at(decoder, 2, true));
  assign_results(decoder);
}

template <typename T, typename Combine>
void reduce_lanes(WarpView warp, u32 lanes) {
  T total = warp.in[0][std::countr_zero(lanes)];
  for (const unsigned lane : Bits{lanes & (lanes - 1)}) {
    total = Combine{}(total, static_cast<T>(warp.in[0][lane]));
  }
  give_all(warp, lanes, total);
}

template <typename T>
Handler take_reduction(Decoder& decoder) {
  using Least = decltype([](T a, T b) { return std::min(a, b); });
  using Greatest = decltype([](T a, T b) { return std::max(a, b); });
  return decoder.take_choice<Handler>({{"add", run_meeting<reduce_lanes<u32, std::plus<>>>},
                                       {"and", run_meeting<reduce_lanes<u32, std::bit_and<>>>},
                                       {"or", run_meeting<reduce_lanes<u32, std::bit_or<>>>},
                                       {"xor", run_meeting<reduce_lanes<u32, std::bit_xor<>>>},
                                       {"min", run_meeting<reduce_lanes<T, Least>>},
                                       {"max", run_meeting<reduce_lanes<T, Greatest>>}});
}

void reduce(Decoder& decoder) {
  decoder.modifiers.take("sync");
  const ptx::Type type = decoder.take_type();
  if (!suits(type_of<u32>, type)) {
    decoder.unsupported();
  }
  const Handler handler =
      type.is_signed() ? take_reduction<s32>(decoder) : take_reduction<u32>(decoder);
  hold_meeting(decoder, handler, {decoder.source(1, type)}, members_at(decoder, 2, true));
  decoder.assign(0, collect_result(decoder));
}

void elect_lane(WarpView warp, u32 lanes) {
  give_all(warp, lanes, std::countr_zero(lanes));
  warp.flag[std::countr_zero(lanes)] = 1;
}

void elect(Decoder& decoder) {
  decoder.modifiers.take("sync");
  hold_meeting(decoder, run_meeting<elect_lane>, {}, members_at(decoder, 1, true));
  assign_results(decoder);
}

void only_meet(WarpView /*warp*/, u32 /*lanes*/) {}

constexpr Definition definitions[] = {
    {"shfl", shuffle},
    {"vote", vote},
    {"match", match},
    {"redux", reduce},
    {"elect", elect},
    {"activemask",
     [](Decoder& decoder) {
       decoder.modifiers.take("b32");
       decoder.assign(0, active_mask(decoder));
     }},
};

}  // namespace

void synchronise_warp(Decoder& decoder, Value members) {
  hold_meeting(decoder, run_meeting<only_meet>, {}, members);
}

Value collect_result(Decoder& decoder) {
  return collect<&Meeting::result>(decoder);
}

Definitions warp_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu

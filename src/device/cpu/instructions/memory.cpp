#include "device/cpu/instructions/memory.h"

#include <atomic>
#include <cstring>

#include "device/cpu/execute/access.h"
#include "device/cpu/execute/control.h"
#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

// Loads and stores of `count` values of type T for each lane.
template <typename T, size_t count>
struct Transfer {
  static constexpr int64_t bytes = count * sizeof(T);

  using Element = std::array<T, count>;

  // In one piece, as another thread may be watching a flag and a value together.
  KERNELPAD_INLINE static void get(const std::array<T*, count>& out, size_t lane,
                                   const std::byte* from) {
    Element element;
    std::memcpy(&element, from, bytes);
    for (size_t part = 0; part < count; ++part) {
      out[part][lane] = element[part];
    }
  }

  KERNELPAD_INLINE static void put(const std::array<const T*, count>& in, size_t lane,
                                   std::byte* to) {
    Element element;
    for (size_t part = 0; part < count; ++part) {
      element[part] = in[part][lane];
    }
    std::memcpy(to, &element, bytes);
  }

  KERNELPAD_INLINE static void get_group(const std::array<T*, count>& out, size_t first,
                                         const std::byte* row, int64_t step) {
    const T* values = reinterpret_cast<const T*>(row);
    if (step == bytes && count == 1) {
      std::memcpy(out[0] + first, row, group_lanes * bytes);
    } else if (step == 0) {
      for (size_t part = 0; part < count; ++part) {
        const T value = values[part];
        KERNELPAD_EACH_LANE(lane) {
          out[part][first + lane] = value;
        }
      }
    } else {
      for (size_t lane = 0; lane < group_lanes; ++lane) {
        get(out, first + lane, row + step * lane);
      }
    }
  }

  KERNELPAD_INLINE static const Op* load(Wave& wave, const Op& op) {
    const Access access = locate(wave, op, {bytes, sizeof(T), Use::read});
    if (access.is_uniform()) {
      Element element;
      std::memcpy(&element, access.base, bytes);
      for (size_t part = 0; part < count; ++part) {
        wave.assign(op.out[part], {element[part]});
      }
      return &op + 1;
    }
    std::array<T*, count> out;
    for (size_t part = 0; part < count; ++part) {
      out[part] = wave.open<T>(op.out[part]);
    }
    if (access.pointers != nullptr) {
      wave.paths.active().for_each([&](unsigned lane) { get(out, lane, access.pointers[lane]); });
      return &op + 1;
    }
    for (const unsigned group : Bits{wave.paths.groups()}) {
      const std::byte* row = access.row(group);
      const uint16_t lanes = wave.paths.active().group(group);
      if (lanes == whole_group) {
        get_group(out, group * group_lanes, row, access.step_x);
        continue;
      }
      for (const unsigned lane : Bits{lanes}) {
        get(out, group * group_lanes + lane, row + access.step_x * lane);
      }
    }
    return &op + 1;
  }

  KERNELPAD_INLINE static const Op* store(Wave& wave, const Op& op) {
    const Access access = locate(wave, op, {bytes, sizeof(T), Use::write});
    std::array<const T*, count> in;
    for (size_t part = 0; part < count; ++part) {
      in[part] = wave.read<T>(op.in[part + 1]);
    }
    if (access.is_uniform()) {  // one lane's value wins
      put(in, wave.paths.active().lowest(), access.base);
      return &op + 1;
    }
    if (access.pointers != nullptr) {
      wave.paths.active().for_each([&](unsigned lane) { put(in, lane, access.pointers[lane]); });
      return &op + 1;
    }
    for (const unsigned group : Bits{wave.paths.groups()}) {
      std::byte* row = access.row(group);
      const uint16_t lanes = wave.paths.active().group(group);
      if (lanes == whole_group && access.step_x == bytes && count == 1) {
        std::memcpy(row, in[0] + group * group_lanes, group_lanes * bytes);
        continue;
      }
      for (const unsigned lane : Bits{lanes}) {
        put(in, group * group_lanes + lane, row + access.step_x * lane);
      }
    }
    return &op + 1;
  }
};

struct Transfers {
  unsigned bytes;
  size_t count;
  Handler (*load)(InstructionSet);
  Handler (*store)(InstructionSet);
};

template <typename T, size_t count>
constexpr Transfers transfers_of = {sizeof(T), count, Compiled<Transfer<T, count>::load>::for_set,
                                    Compiled<Transfer<T, count>::store>::for_set};

const Transfers& transfers_for(const Decoder& decoder, unsigned bytes, size_t count) {
  static constexpr Transfers all[] = {
      transfers_of<u8, 1>,  transfers_of<u8, 2>,  transfers_of<u8, 4>,  transfers_of<u16, 1>,
      transfers_of<u16, 2>, transfers_of<u16, 4>, transfers_of<u32, 1>, transfers_of<u32, 2>,
      transfers_of<u32, 4>, transfers_of<u64, 1>, transfers_of<u64, 2>};
  for (const Transfers& transfers : all) {
    if (transfers.bytes == bytes && transfers.count == count) {
      return transfers;
    }
  }
  decoder.unsupported();
}

// x86 orders all other accesses by itself.
const Op* run_fence(Wave& wave, const Op& op) {
  if (wave.context.parallel) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
  return &op + 1;
}

struct Parcel {
  ptx::Space space;
  ptx::Type type;
  size_t count;
};

Parcel take_parcel(Decoder& decoder) {
  const std::string_view vector = decoder.modifiers.take_one_of({"v2", "v4"});
  const bool has_policy = take_hints(decoder);
  const Parcel parcel = {decoder.modifiers.take_space(), decoder.take_type(),
                         vector.empty() ? 1 : static_cast<size_t>(vector[1] - '0')};
  if (parcel.type == predicate_type) {
    decoder.invalid("cannot move a predicate");
  }
  if (has_policy) {
    decoder.operand(2);
  }
  return parcel;
}

std::span<const ptx::Operand> elements_of(Decoder& decoder, const ptx::Operand& operand,
                                          size_t count) {
  const std::span elements = operand.kind == ptx::Operand::Kind::vector ? std::span(operand.parts)
                                                                        : std::span(&operand, 1);
  if (elements.size() != count) {
    decoder.invalid("has a vector of the wrong length");
  }
  return elements;
}

void decode_load(Decoder& decoder) {
  const std::string_view order =
      decoder.modifiers.take_one_of({"weak", "volatile", "relaxed", "acquire", "cv", "cg"});
  const Parcel parcel = take_parcel(decoder);
  if (!order.empty() && order != "weak") {
    decoder.emit({run_poll});
  }
  const std::span elements = elements_of(decoder, decoder.operand(0), parcel.count);
  const std::vector<Value> values = load(decoder, decoder.place(decoder.operand(1), parcel.space),
                                         parcel.type.bytes, parcel.count);
  for (size_t part = 0; part < parcel.count; ++part) {
    decoder.assign_extended(elements[part], values[part], parcel.type);
  }
}

void decode_store(Decoder& decoder) {
  decoder.modifiers.take_one_of({"weak", "volatile", "relaxed", "release", "cg"});
  const Parcel parcel = take_parcel(decoder);
  if (parcel.space == ptx::Space::constant) {
    decoder.invalid("writes to constant memory");
  }
  std::vector<Value> values;
  for (const ptx::Operand& element : elements_of(decoder, decoder.operand(1), parcel.count)) {
    values.push_back(decoder.narrowed_source(element, parcel.type));
  }
  store(decoder, decoder.place(decoder.operand(0), parcel.space), values);
}

void fence(Decoder& decoder) {
  decoder.modifiers.take_one_of({"sc", "acq_rel", "acquire", "release"});
  const std::string_view scope =
      decoder.modifiers.take_one_of({"cta", "cluster", "gl", "gpu", "sys"});
  if (scope.empty()) {
    decoder.unsupported();
  }
  if (scope != "cta") {  // a block has one host thread
    decoder.emit({run_fence});
  }
}

void prefetch(Decoder& decoder) {
  decoder.modifiers.take_one_of({"L1", "L2", "L2::evict_last", "L2::evict_normal"});
  decoder.place(decoder.operand(0), decoder.modifiers.take_space());
}

constexpr Definition definitions[] = {
    {"ld", decode_load}, {"ldu", decode_load},   {"st", decode_store},    {"membar", fence},
    {"fence", fence},    {"prefetch", prefetch}, {"prefetchu", prefetch},
};

}  // namespace

bool take_hints(Decoder& decoder) {
  Modifiers& modifiers = decoder.modifiers;
  modifiers.take_one_of({"cta", "cluster", "gpu", "sys"});
  modifiers.take("nc");
  modifiers.take_one_of({"ca", "cs", "lu", "wb", "wt"});
  modifiers.take_one_of({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first",
                         "L1::evict_last", "L1::no_allocate"});
  modifiers.take_one_of({"L2::64B", "L2::128B", "L2::256B"});
  return modifiers.take("L2::cache_hint");
}

void emit_access(Decoder& decoder, Handler handler, const Place& place, std::vector<Value> in,
                 const std::vector<Value>& out) {
  in.insert(in.begin(), place.base);
  Op& op = decoder.emit({handler}, in, out);
  op.constant = place.offset;
  op.window = place.window;
}

std::vector<Value> load(Decoder& decoder, const Place& place, unsigned bytes, unsigned count) {
  const Handler handler = transfers_for(decoder, bytes, count).load(decoder.instruction_set());
  std::vector<Value> values(count);
  std::ranges::generate(values, [&] { return decoder.intermediate(bytes); });
  emit_access(decoder, handler, place, {}, values);
  return values;
}

void store(Decoder& decoder, const Place& place, const std::vector<Value>& values) {
  const Transfers& transfers = transfers_for(decoder, decoder.bytes_of(values[0]), values.size());
  emit_access(decoder, transfers.store(decoder.instruction_set()), place, values, {});
}

Definitions memory_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu

#include "device/cpu/instructions/memory.h"

#include <atomic>
#include <cstring>

#include "device/cpu/execute/access.h"
#include "device/cpu/execute/control.h"
#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

// The next blocks will most likely want what lies beyond a coalesced access.
void prefetch_beyond(const void* row) {
  constexpr uintptr_t distance = 2048;
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(row) + distance));
}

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

  // Calls `visit(first lane, bytes)` for each active group, all of which are whole. Returns whether
  // it could, which is when the access is affine with this step.
  template <typename Visit>
  [[gnu::flatten]] KERNELPAD_INLINE static bool each_row(const Wave& wave, Access access,
                                                         int64_t step, Visit visit) {
    if (access.pointers != nullptr || access.step_x != step || !wave.paths.groups_are_whole()) {
      return false;
    }
    for_each_group(wave.paths.groups(), [=](size_t group) __attribute__((always_inline)) {
      visit(group * group_lanes, reinterpret_cast<T*>(access.row(group)));
    });
    return true;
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
    const auto copy = [out](size_t first, const T* row) {
      prefetch_beyond(row);
      KERNELPAD_EACH_LANE(lane) {
        for (size_t part = 0; part < count; ++part) {
          out[part][first + lane] = row[lane * count + part];
        }
      }
    };
    const auto broadcast = [out](size_t first, const T* row) {
      for (size_t part = 0; part < count; ++part) {
        const T value = row[part];
        KERNELPAD_EACH_LANE(lane) {
          out[part][first + lane] = value;
        }
      }
    };
    if (!each_row(wave, access, bytes, copy) && !each_row(wave, access, 0, broadcast)) {
      access.for_each(wave.paths,
                      [out](size_t lane, const std::byte* from) { get(out, lane, from); });
    }
    return &op + 1;
  }

  KERNELPAD_INLINE static const Op* store(Wave& wave, const Op& op) {
    const Access access = locate(wave, op, {bytes, sizeof(T), Use::write});
    std::array<const T*, count> in;
    for (size_t part = 0; part < count; ++part) {
      in[part] = wave.read<T>(op.in[part + 1]);
    }
    const auto copy = [in](size_t first, T* row) {
      prefetch_beyond(row);
      KERNELPAD_EACH_LANE(lane) {
        for (size_t part = 0; part < count; ++part) {
          row[lane * count + part] = in[part][first + lane];
        }
      }
    };
    if (access.is_uniform()) {  // one lane's value wins
      put(in, wave.paths.active().lowest(), access.base);
    } else if (!each_row(wave, access, bytes, copy)) {
      access.for_each(wave.paths, [in](size_t lane, std::byte* to) { put(in, lane, to); });
    }
    return &op + 1;
  }

  static const Op* load_scalar(Wave& wave, const Op& op) {
    Element element;
    std::memcpy(&element,
                locate_one(wave, op, 0, wave[op.in[0]].value.base + op.constant,
                           {bytes, sizeof(T), Use::read}),
                bytes);
    for (size_t part = 0; part < count; ++part) {
      wave[op.out[part]].set_scalar(element[part]);
    }
    return &op + 1;
  }

  static const Op* store_scalar(Wave& wave, const Op& op) {
    Element element;
    for (size_t part = 0; part < count; ++part) {
      element[part] = wave[op.in[part + 1]].value.base;
    }
    std::memcpy(locate_one(wave, op, 0, wave[op.in[0]].value.base + op.constant,
                           {bytes, sizeof(T), Use::write}),
                &element, bytes);
    return &op + 1;
  }

  static Handlers loaders(InstructionSet set) {
    return {Compiled<load>::for_set(set), load_scalar};
  }
  static Handlers storers(InstructionSet set) {
    return {Compiled<store>::for_set(set), store_scalar};
  }
};

struct Transfers {
  unsigned bytes;
  size_t count;
  Handlers (*load)(InstructionSet);
  Handlers (*store)(InstructionSet);
};

template <typename T, size_t count>
constexpr Transfers transfers_of = {sizeof(T), count, Transfer<T, count>::loaders,
                                    Transfer<T, count>::storers};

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

// Whether a load is sure to find these bytes among the kernel's parameters, which never change.
bool is_in_parameters(Decoder& decoder, const Place& place, unsigned bytes) {
  const std::optional<uint64_t> base = decoder.constant_in(place.base);
  if (place.window != Window::parameter || !base) {
    return false;
  }
  const uint32_t offset = *base + place.offset - parameter_start;
  return offset % bytes == 0 && uint64_t{offset} + bytes <= decoder.program().parameter_bytes;
}

struct Parcel {
  ptx::Space space;
  ptx::Type type;
  size_t count;
};

Parcel take_parcel(Decoder& decoder) {
  const size_t count = decoder.modifiers.take_vector_length();
  const bool has_policy = take_hints(decoder);
  const Parcel parcel = {decoder.modifiers.take_space(), decoder.take_type(), count};
  if (parcel.type == predicate_type) {
    decoder.invalid("cannot move a predicate");
  }
  if (has_policy) {
    decoder.operand(2);
  }
  return parcel;
}

void decode_load(Decoder& decoder) {
  const std::string_view order =
      decoder.modifiers.take_one_of({"weak", "volatile", "relaxed", "acquire", "cv", "cg"});
  const Parcel parcel = take_parcel(decoder);
  if (!order.empty() && order != "weak") {
    decoder.emit({run_poll});
  }
  const std::span elements = decoder.elements(0, parcel.count);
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
  for (const ptx::Operand& element : decoder.elements(1, parcel.count)) {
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

void emit_access(Decoder& decoder, Handlers handlers, const Place& place, std::vector<Value> in,
                 const std::vector<Value>& out) {
  in.insert(in.begin(), place.base);
  Op& op = decoder.emit(handlers, in, out);
  op.constant = place.offset;
  op.window = place.window;
}

std::vector<Value> load(Decoder& decoder, const Place& place, unsigned bytes, unsigned count) {
  const Handlers handlers = transfers_for(decoder, bytes, count).load(decoder.instruction_set());
  std::vector<Value> values(count);
  std::ranges::generate(values, [&] { return decoder.intermediate(bytes); });
  emit_access(decoder, handlers, place, {}, values);
  decoder.steps().back().pure = is_in_parameters(decoder, place, bytes * count);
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

#include <atomic>

#include "device/cpu/execute/access.h"
#include "device/cpu/instructions/definitions.h"
#include "device/cpu/instructions/float_formats.h"
#include "device/cpu/instructions/memory.h"

namespace kernelpad::cpu {
namespace {

// Replaces the word at `place` by `update(word)`. Returns whether that changed it.
template <typename Word, typename Update>
bool update_word(std::byte* place, bool contended, Update update) {
  std::atomic_ref<Word> word(*reinterpret_cast<Word*>(place));
  Word before = word.load(std::memory_order_acquire);
  Word after = update(before);
  if (!contended) {
    word.store(after, std::memory_order_relaxed);
  }
  while (contended && after != before && !word.compare_exchange_weak(before, after)) {
    after = update(before);
  }
  return after != before;
}

// `Lambda` gives the new value from the old one and the operands. Lanes go in order.
template <typename T, typename Lambda>
const Op* run_atomic(Wave& wave, const Op& op) {
  using Word = UnsignedOfSize<sizeof(T)>;
  const Access access = locate(wave, op, {sizeof(T), sizeof(T), Use::update});
  const T* first = wave.read<T>(op.in[1]);
  const T* second = wave.read<T>(op.in[2]);
  auto* results = reinterpret_cast<Word*>(wave.scratch.data());
  const auto update_for = [&](unsigned lane, Word word) -> Word {
    results[lane] = word;
    return bits_of<T>(Lambda{}(from_bits<T>(word), first[lane], second[lane]));
  };
  const Mask& lanes = wave.paths.active();
  const bool contended = wave.context.parallel && op.window != Window::shared;
  bool changed = false;
  if (access.is_uniform()) {  // then the whole wave needs one exchange
    changed = update_word<Word>(access.base, contended, [&](Word word) {
      lanes.for_each([&](unsigned lane) { word = update_for(lane, word); });
      return word;
    });
  } else {
    access.for_each(wave.paths, [&](unsigned lane, std::byte* place) {
      changed |=
          update_word<Word>(place, contended, [&](Word word) { return update_for(lane, word); });
    });
  }
  wave.poll(!changed);
  wave.assign_lanes(op.out[0], results);
  return &op + 1;
}

// Null if `type` is not among the types.
template <typename... T, typename Lambda>
Handler atomic_for(ptx::Type type, Types<T...> /*types*/, Lambda /*lambda*/) {
  Handler handler = nullptr;
  ((handler = handler == nullptr && suits(type_of<T>, type) ? run_atomic<T, Lambda> : handler),
   ...);
  return handler;
}

template <typename Format>
Handler small_float_addition(ptx::Type type) {
  return atomic_for(bits_type(type.bytes), Types<u16, u32>(), []<typename T>(T old, T b, T) {
    T sum = 0;
    for (unsigned shift = 0; shift < 8 * sizeof(T); shift += 16) {
      sum |= u32{Format::narrowed(Format::widened(old >> shift) + Format::widened(b >> shift))}
             << shift;
    }
    return sum;
  });
}

Handler addition(Decoder& decoder, ptx::Type type, ptx::Space space) {
  if (decoder.modifiers.take("noftz") && type.is_float() && (type.packed || type.bytes == 2)) {
    return type.kind == ptx::TypeKind::floating ? small_float_addition<Half>(type)
                                                : small_float_addition<BrainFloat>(type);
  }
  if (type == type_of<float> && space != ptx::Space::shared) {  // as PTX has it for global memory
    return atomic_for(type, single, [](auto old, auto b, auto) {
      return canonical(flushed(flushed(old) + flushed(b)));
    });
  }
  return atomic_for(type, Types<u32, u64, float, double>(),
                    [](auto old, auto b, auto) { return canonical(old + b); });
}

Handler handler_for(Decoder& decoder, std::string_view operation, ptx::Type type,
                    ptx::Space space) {
  const std::pair<std::string_view, Handler> handlers[] = {
      {"add", addition(decoder, type, space)},
      {"and", atomic_for(type, long_words, [](auto old, auto b, auto) { return old & b; })},
      {"or", atomic_for(type, long_words, [](auto old, auto b, auto) { return old | b; })},
      {"xor", atomic_for(type, long_words, [](auto old, auto b, auto) { return old ^ b; })},
      {"min",
       atomic_for(type, long_integers, [](auto old, auto b, auto) { return std::min(old, b); })},
      {"max",
       atomic_for(type, long_integers, [](auto old, auto b, auto) { return std::max(old, b); })},
      {"inc",
       atomic_for(type, Types<u32>(), [](u32 old, u32 b, u32) { return old >= b ? 0 : old + 1; })},
      {"dec", atomic_for(type, Types<u32>(),
                         [](u32 old, u32 b, u32) { return old == 0 || old > b ? b : old - 1; })},
      {"exch", atomic_for(type, long_words, [](auto, auto b, auto) { return b; })},
      {"cas", atomic_for(type, words, [](auto old, auto b, auto c) { return old == b ? c : old; })},
  };
  for (const auto& [name, handler] : handlers) {
    if (name == operation && handler != nullptr) {
      return handler;
    }
  }
  decoder.unsupported();
}

template <bool returns>
void atomic(Decoder& decoder) {
  const std::string_view operation = decoder.modifiers.take_one_of(
      {"add", "and", "or", "xor", "min", "max", "inc", "dec", "exch", "cas"});
  decoder.modifiers.take_one_of({"relaxed", "acquire", "release", "acq_rel"});
  const bool has_policy = take_hints(decoder);
  const ptx::Space space = decoder.modifiers.take_space();
  const ptx::Type type = decoder.take_type();
  const Handler handler = handler_for(decoder, operation, type, space);
  if (space != ptx::Space::generic && space != ptx::Space::global && space != ptx::Space::shared) {
    decoder.invalid("works only on global and shared memory");
  }
  size_t next = returns ? 1 : 0;
  const Place place = decoder.place(decoder.operand(next++), space);
  const Value first = decoder.source(next++, type);
  const Value second = operation == "cas" ? decoder.source(next++, type) : first;
  if (has_policy) {
    decoder.operand(next);
  }
  const Value old = decoder.intermediate(type.bytes);
  emit_access(decoder, {handler}, place, {first, second}, {old});
  if (returns) {
    decoder.assign(0, old);
  }
}

constexpr Definition definitions[] = {{"atom", atomic<true>}, {"red", atomic<false>}};

}  // namespace

Definitions atomic_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu

#include "device/cpu/execute/access.h"

#include "device/cpu/execute/block.h"
#include "device/cpu/execute/faults.h"

namespace kernelpad::cpu {
namespace {

// The bits of an address that count.
uint64_t address_width(Window window) {
  return window == Window::global || window == Window::generic ? UINT64_MAX : UINT32_MAX;
}

// The one piece of memory that can hold an address. `host` is null for local memory.
struct Piece {
  uint64_t first = 0;
  uint64_t bytes = 0;
  std::byte* host = nullptr;

  bool holds(uint64_t address, Request request) const {
    return bytes >= request.bytes && address - first <= bytes - request.bytes &&
           (address & (request.bytes - 1)) == 0;
  }
};

[[gnu::always_inline]] inline Piece piece_at(Wave& wave, Window window, uint64_t address,
                                             unsigned lane, Use use) {
  uint64_t start = 0;
  if (window == Window::generic) {
    window = window_of(address);
    start = window_start(window);
  }
  switch (window) {
    case Window::shared: {
      const uint32_t slot = static_cast<uint32_t>(address) >> shared_slot_bits;
      const std::span<std::byte> array = wave.block.shared_array(slot);
      return {start + shared_address(slot), array.size(), array.data()};
    }
    case Window::local:
      return {start + local_start, wave.value(stack_top_slot, lane) - local_start};
    case Window::frame:
      return {local_start, wave.stack.bytes()};
    case Window::parameter: {
      const std::vector<std::byte>& parameters = wave.context.parameters;
      return {start + parameter_start, use == Use::read ? parameters.size() : 0,
              const_cast<std::byte*>(parameters.data())};
    }
    default: {
      const Region region = wave.context.memory.candidate(address);
      return {region.address, region.bytes, reinterpret_cast<std::byte*>(region.address)};
    }
  }
}

// Null if the access is bad.
[[gnu::always_inline]] inline std::byte* pointer_to(Wave& wave, Window window, unsigned lane,
                                                    uint64_t address, Request request) {
  const Piece piece = piece_at(wave, window, address, lane, request.use);
  if (!piece.holds(address, request)) {
    return nullptr;
  }
  return piece.host != nullptr ? piece.host + (address - piece.first)
                               : wave.stack.at(lane, address - piece.first);
}

uint64_t address_of(const Wave& wave, const Op& op, unsigned lane) {
  return (wave.value(op.in[0], lane) + op.constant) & address_width(op.window);
}

[[noreturn, gnu::noinline]] void refuse(const Wave& wave, const Op& op, unsigned lane,
                                        uint64_t address, Request request) {
  throw Fault(bad_access(wave, op, Mask::of_lane(lane), address, request));
}

// With every lane in one piece, the check is a vector loop.
bool translate_together(Wave& wave, const Op& op, Request request) {
  const unsigned lane = wave.paths.active().lowest();
  const Piece piece = piece_at(wave, op.window, address_of(wave, op, lane), lane, request.use);
  if (piece.host == nullptr || piece.bytes < request.bytes) {
    return false;
  }
  const Span span = {piece.first - op.constant, piece.bytes - request.bytes, request.bytes - 1U,
                     piece.host};
  return wave.context.routines[wave[op.in[0]].bytes].translate(
      wave.pointers.data(), wave.read<void>(op.in[0]), address_width(op.window), span,
      wave.paths.active());
}

void translate_each(Wave& wave, const Op& op, Request request) {
  Mask bad;
  wave.paths.active().for_each([&](unsigned lane) {
    wave.pointers[lane] = pointer_to(wave, op.window, lane, address_of(wave, op, lane), request);
    if (wave.pointers[lane] == nullptr) {
      bad.add(lane);
    }
  });
  if (!bad.empty()) {
    throw Fault(bad_access(wave, op, bad, address_of(wave, op, bad.lowest()), request));
  }
}

[[gnu::noinline]] Access locate_scattered(Wave& wave, const Op& op, Request request) {
  if (!translate_together(wave, op, request)) {
    translate_each(wave, op, request);
  }
  return {.pointers = wave.pointers.data()};
}

// Checking the corners of `box` checks all within it.
[[gnu::always_inline]] inline bool locate_box(Wave& wave, const Op& op, Request request,
                                              const Box& box, Access& access) {
  const uint64_t base = wave[op.in[0]].value.base + op.constant;
  const Range reach = box.reach(access.step_x, access.step_y);
  const uint64_t lowest = (base + reach.low) & address_width(op.window);
  const Piece piece = piece_at(wave, op.window, lowest, 0, request.use);
  if (piece.host == nullptr || !piece.holds(lowest, request) ||
      !piece.holds(lowest + (reach.high - reach.low), request)) {
    return false;
  }
  access.base = piece.host + static_cast<int64_t>(lowest - piece.first - reach.low);
  return true;
}

[[gnu::always_inline]] inline Access locate_affine(Wave& wave, const Op& op, Request request) {
  const Affine& address = wave[op.in[0]].value;
  Access access = {.step_x = static_cast<int32_t>(address.step_x),
                   .step_y = static_cast<int32_t>(address.step_y),
                   .geometry = &wave.geometry};
  const uint64_t lost = (access.step_x ^ address.step_x) | (access.step_y ^ address.step_y);
  const bool regular = (lost & address_width(op.window)) == 0 &&
                       ((access.step_x | access.step_y) & (request.bytes - 1)) == 0;
  if (regular &&
      (locate_box(wave, op, request, wave.geometry.box, access) ||
       locate_box(wave, op, request, wave.geometry.box_around(wave.paths.active()), access))) {
    return access;
  }
  return locate_scattered(wave, op, request);
}

// The same local address is a different place for each lane.
[[gnu::noinline]] Access locate_own(Wave& wave, const Op& op, Request request, uint64_t offset) {
  if (wave[stack_top_slot].shape != uniform) {
    return locate_scattered(wave, op, request);
  }
  static const Geometry one_row({1, 1, 1}, 0, wave_lanes);
  return {.base = wave.stack.at(0, offset),
          .step_x = wave.lanes > 1 ? Stack::chunk_bytes : 0,
          .geometry = &one_row};
}

}  // namespace

Access locate(Wave& wave, const Op& op, Request request) {
  const Register& source = wave[op.in[0]];
  if (source.shape != uniform) {
    return source.shape == affine ? locate_affine(wave, op, request)
                                  : locate_scattered(wave, op, request);
  }
  const uint64_t address = (source.value.base + op.constant) & address_width(op.window);
  const Piece piece = piece_at(wave, op.window, address, 0, request.use);
  if (!piece.holds(address, request)) {
    return locate_scattered(wave, op, request);
  }
  if (piece.host == nullptr) {
    return locate_own(wave, op, request, address - piece.first);
  }
  return {.base = piece.host + (address - piece.first), .geometry = &wave.geometry};
}

std::byte* locate_one(Wave& wave, const Op& op, unsigned lane, uint64_t address, Request request) {
  address &= address_width(op.window);
  std::byte* pointer = pointer_to(wave, op.window, lane, address, request);
  if (pointer == nullptr) {
    refuse(wave, op, lane, address, request);
  }
  return pointer;
}

}  // namespace kernelpad::cpu

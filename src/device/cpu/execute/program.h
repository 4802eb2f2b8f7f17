#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "device/cpu/execute/addresses.h"
#include "device/cpu/execute/register.h"
#include "device/cpu/source_lines.h"
#include "device/device.h"
#include "ptx/module.h"

// A kernel and all that it calls, decoded. Running it does not change it.
namespace kernelpad::cpu {

class Wave;
struct Op;

// Does an op for the wave's active lanes. Returns the next, or null to leave the wave for now.
using Handler = const Op* (*)(Wave & wave, const Op& op);

// One instruction becomes a few of these. The last of each basic block passes control on.
struct Op {
  Handler run = nullptr;
  std::array<Slot, 5> in = {};
  std::array<Slot, 4> out = {};
  uint32_t site = 0;                     // in Program::sites
  int64_t constant = 0;                  // an offset, a mode, or the fuel that a back edge costs
  std::array<uint32_t, 2> targets = {};  // in Program::ops
  uint32_t station = 0;                  // in Program::stations: that of its basic block
  Window window = Window::generic;
};

// The instruction that an op came from.
struct Site {
  const ptx::Instruction* instruction = nullptr;
  uint32_t function = 0;  // in Program::functions
  SourceLine source;
};

struct ProgramFunction {
  const ptx::Function* source = nullptr;
  Slot link = 0;                // holds the op to return to
  std::vector<Slot> registers;  // for each of the source's, when there is an observer
};

// The start of a basic block, which is the only kind of place where lanes wait.
struct Station {
  uint32_t site = 0;  // of the call or barrier that leads here, if one does
  Slot first_tracked = 0;
  std::vector<uint64_t> live;  // a bit for each of the function's tracked registers

  bool needs(Slot slot) const {
    const uint32_t bit = slot - first_tracked;
    return bit / 64 < live.size() && (live[bit / 64] >> bit % 64 & 1) != 0;
  }
};

// What a special register can depend on.
struct ThreadPlace {
  const Launch& launch;
  Address grid_workspace = 0;
  Dim3 block = {0, 0, 0};
  uint32_t thread = 0;  // counted through the block
};

struct Special {
  enum class Scope : uint8_t { launch, block, thread };

  uint32_t (*value)(const ThreadPlace&) = nullptr;
  Scope scope = Scope::launch;  // the place whose index it depends on
  Slot slot = 0;
};

struct SharedArray {
  std::string name;
  uint32_t bytes = 0;
};

// Holds the end of the running function's local variables.
constexpr Slot stack_top_slot = 0;

struct Program {
  std::vector<Op> ops;
  std::vector<Op> scalar_ops;  // the same, for blocks of one thread, where all is uniform
  std::vector<Op> prologue;    // run once for each wave, however many blocks it then serves
  uint32_t entry = 0;
  std::vector<Site> sites;
  std::vector<ProgramFunction> functions;  // the kernel first
  std::vector<Station> stations;

  std::vector<Register> registers;  // as they start, with offsets for one lane
  uint32_t lane_bytes = 0;          // the storage that they need for each lane
  std::vector<Slot> unwritten;      // those that may be read before they are written
  std::vector<Special> specials;
  std::vector<std::vector<Slot>> saved;  // around each recursive call

  std::vector<SharedArray> shared = {{}, {}};  // by slot; the launch sizes the dynamic one
  uint32_t static_shared_bytes = 0;
  std::vector<uint32_t> parameter_offsets;
  uint32_t parameter_bytes = 0;
  uint32_t kernel_frame_bytes = 0;
  uint32_t stack_bytes = 0;  // the most that a thread may use
};

}  // namespace kernelpad::cpu

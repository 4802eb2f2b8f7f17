#include "device/cpu/decode/translate.h"

#include <algorithm>
#include <utility>

#include "device/cpu/decode/decoder.h"
#include "device/cpu/decode/graph.h"
#include "device/cpu/decode/hoist.h"
#include "device/cpu/decode/layout.h"
#include "device/cpu/decode/slots.h"
#include "device/cpu/execute/control.h"

namespace kernelpad::cpu {
namespace {

// What a thread's stack has beyond one frame of each function.
constexpr uint32_t recursion_bytes = 16 << 10;

struct FunctionCode {
  std::vector<BasicBlock> blocks;
  std::vector<Station> stations;
  size_t cycle = 0;              // the same for functions that can call each other
  std::vector<uint32_t> starts;  // of its blocks, in Program::ops
};

class Translator {
 public:
  Translator(const Environment& environment, const ptx::Function& kernel)
      : environment_(environment), symbols_(environment, program_, kernel), slots_(program_) {}

  // Callees come first, so that lanes in a call catch up with those that wait after it.
  Program translate() {
    while (functions_.size() < program_.functions.size()) {
      decode(functions_.size());
    }
    std::vector<uint32_t> order;
    for (const std::vector<uint32_t>& cycle : strong_components(calls_)) {
      for (const uint32_t function : cycle) {
        functions_[function].cycle = cycle.front();
        order.push_back(function);
      }
    }
    std::ranges::reverse(order);
    uint32_t next_op = 0;
    for (const uint32_t function : order) {
      keep_registers_over_calls(function);
      for (const BasicBlock& block : functions_[function].blocks) {
        functions_[function].starts.push_back(std::exchange(next_op, next_op + block.steps.size()));
      }
    }
    for (const uint32_t function : order) {
      append(functions_[function]);
    }
    program_.entry = functions_[0].starts[0];
    program_.stack_bytes = std::min<uint64_t>(frame_bytes_ + recursion_bytes, most_local_bytes);
    return std::move(program_);
  }

 private:
  void decode(uint32_t number) {
    Decoder decoder(environment_, program_, symbols_, number);
    decoder.decode_function();
    lay_out(decoder.blocks());
    hoist_invariants(program_, decoder.blocks(), decoder.values());
    std::vector<Station> stations = slots_.allocate(decoder.blocks(), decoder.values());
    std::ranges::copy(live_slots(stations[0]), std::back_inserter(program_.unwritten));
    calls_.emplace_back();
    for (const BasicBlock& block : decoder.blocks()) {
      if (block.callee) {
        calls_.back().push_back(*block.callee);
      }
    }
    frame_bytes_ += decoder.frame().bytes;
    if (number == 0) {
      program_.kernel_frame_bytes = decoder.frame().bytes;
      program_.registers[stack_top_slot].value = {local_start + decoder.frame().top};
      program_.unwritten.push_back(stack_top_slot);
    }
    functions_.push_back({std::move(decoder.blocks()), std::move(stations)});
  }

  // Each function has one set of slots. Lanes inside a call are at no station of their caller, so
  // what it needs afterwards is pinned, and saved as well if the call can lead back to it.
  void keep_registers_over_calls(uint32_t number) {
    FunctionCode& function = functions_[number];
    for (BasicBlock& block : function.blocks) {
      if (!block.callee) {
        continue;
      }
      std::vector<Slot> needed = live_slots(function.stations[block.successors[0]]);
      for (const Slot slot : needed) {
        program_.registers[slot].lifetime = Lifetime::pinned;
      }
      if (functions_[*block.callee].cycle == function.cycle) {
        needed.push_back(program_.functions[number].link);
        std::ranges::copy(program_.functions[number].registers, std::back_inserter(needed));
        const auto step = [&](Handler handler) {
          return Step{{.run = handler,
                       .site = block.steps.back().op.site,
                       .constant = std::ssize(program_.saved)},
                      handler};
        };
        std::vector<Step>& after = function.blocks[block.successors[0]].steps;
        after.insert(after.begin(), step(run_restore));
        block.steps.insert(block.steps.end() - 1, step(run_save));
        program_.saved.push_back(std::move(needed));
      }
    }
  }

  void append(FunctionCode& function) {
    for (size_t index = 0; index < function.blocks.size(); ++index) {
      BasicBlock& block = function.blocks[index];
      link(function, block, function.starts[index] + block.steps.size());
      for (Step& step : block.steps) {
        step.op.station = program_.stations.size();
        program_.ops.push_back(step.op);
        program_.scalar_ops.emplace_back(step.op).run = step.scalar;
      }
      program_.stations.push_back(std::move(function.stations[index]));
    }
  }

  // A back edge costs the ops that it goes back over, up to a limit, since it may skip most of
  // them.
  void link(const FunctionCode& function, BasicBlock& block, int64_t end) const {
    constexpr int64_t greatest_cost = 512;
    Op& last = block.steps.back().op;
    std::vector<uint32_t> targets;
    targets.reserve(last.targets.size());
    for (const uint32_t successor : block.successors) {
      targets.push_back(function.starts[successor]);
    }
    if (block.callee) {
      targets.push_back(functions_[*block.callee].starts[0]);
    }
    std::ranges::copy(targets, last.targets.begin());
    last.constant = targets.empty()
                        ? 1
                        : std::clamp<int64_t>(end - std::ranges::min(targets), 1, greatest_cost);
  }

  const Environment& environment_;
  Program program_;
  Symbols symbols_;
  SlotAllocator slots_;
  std::vector<FunctionCode> functions_;
  Graph calls_;
  uint64_t frame_bytes_ = 0;
};

}  // namespace

Program translate(const Environment& environment, const ptx::Function& kernel) {
  if (kernel.uses_clusters) {
    throw Error(Status::unsupported,
                "the CPU device does not support clusters; run this kernel on a GPU",
                {environment.module.file, kernel.line});
  }
  return Translator(environment, kernel).translate();
}

}  // namespace kernelpad::cpu

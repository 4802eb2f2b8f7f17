#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "device/cpu/source_lines.h"
#include "device/info.h"
#include "ptx/module.h"

namespace kernelpad::cpu {

class Wave;
struct Op;

// An instruction that some threads of one block have just executed together. Threads are counted
// through the block. It is valid only during the call that it is given to.
class Execution {
 public:
  Execution(const Wave& wave, const Op& op) : wave_(wave), op_(op) {}

  const ptx::Function& function() const;
  const ptx::Instruction& instruction() const;
  const SourceLine& source() const;
  Dim3 block() const;

  unsigned thread_count() const;
  std::vector<unsigned> threads() const;

  // The bits in one of this function's registers, for any thread of the block, running or not.
  // None if there is no such thread or register.
  std::optional<uint64_t> register_bits(unsigned thread, std::string_view name) const;

 private:
  const Wave& wave_;
  const Op& op_;
};

// Watches kernels run. The calls come on the launching thread, in the same order on every run, and
// the kernel is paused until each returns. What a call throws ends the launch.
class Observer {
 public:
  virtual ~Observer() = default;

  // Threads whose guard is false are left out, except at a branch.
  virtual void executed(const Execution& execution) = 0;
};

// The handler that a kernel's code has after each instruction if, and only if, it is observed.
const Op* tell_observer(Wave& wave, const Op& op);

}  // namespace kernelpad::cpu

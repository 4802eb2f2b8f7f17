#pragma once

#include "device/cpu/execute/program.h"

// The handlers that pass control on, and those that keep the stack around calls.
namespace kernelpad::cpu {

// To targets[0].
const Op* run_jump(Wave& wave, const Op& op);

// To targets[in[0]], for a predicate.
const Op* run_branch(Wave& wave, const Op& op);

const Op* run_exit(Wave& wave, const Op& op);

// Notes that the lanes may be waiting for others to change memory.
const Op* run_poll(Wave& wave, const Op& op);

// To targets[1], with targets[0] in the callee's link register, in[0].
const Op* run_call(Wave& wave, const Op& op);

// To the op in the link register, in[0].
const Op* run_return(Wave& wave, const Op& op);

// Makes room for `constant` bytes above the top of the stack.
const Op* run_reserve(Wave& wave, const Op& op);

// For the registers in Program::saved[constant].
const Op* run_save(Wave& wave, const Op& op);
const Op* run_restore(Wave& wave, const Op& op);

}  // namespace kernelpad::cpu

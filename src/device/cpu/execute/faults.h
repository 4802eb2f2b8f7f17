#pragma once

#include <string_view>

#include "device/cpu/execute/access.h"
#include "device/cpu/execute/barriers.h"
#include "device/finding.h"

// Puts what went wrong into the user's terms.
namespace kernelpad::cpu {

// For the lowest of `lanes`. `deed` goes on from "thread (0,0,0) of block (0,0,0) ".
Finding finding_at(const Wave& wave, const Op& op, const Mask& lanes, FindingKind kind,
                   std::string_view deed);

// `address` is that of the lowest of `lanes`, and is out of bounds or misaligned.
Finding bad_access(const Wave& wave, const Op& op, const Mask& lanes, uint64_t address,
                   const Request& request);

// For a block in which threads wait and none can run.
Finding deadlock(const Waves& waves);

// Adds the threads of `other` to the count if it is the same fault on the same line.
void add_if_alike(Finding& finding, const Finding& other);

}  // namespace kernelpad::cpu

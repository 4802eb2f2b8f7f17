#pragma once

#include <string>
#include <vector>

#include "run/plan.h"
#include "run/planning/sources.h"

namespace kernelpad {

// A buffer's type and shape, without its contents. Throws Error at the key that is wrong.
PlannedBuffer plan_buffer(const BufferSpec& spec, const Scope& scope, const SourceFacts& source);

// PlannedModule::variables. Throws Error where a buffer and its variable differ in size or type.
std::vector<std::string> variable_symbols(const std::vector<PlannedBuffer>& buffers,
                                          const SourceFacts& source);

// Plan::fill_order.
std::vector<size_t> fill_order(const std::vector<PlannedBuffer>& buffers);

}  // namespace kernelpad

#pragma once

#include <cstdint>
#include <string>

// What Linux and the processor say of this machine.
namespace kernelpad::cpu {

std::string processor_name();

// Those that this process may run on.
unsigned core_count();

// Both heed the limits of the process's control groups.
uint64_t total_memory();
uint64_t available_memory();

// What this process holds in memory, files aside.
uint64_t resident_memory();

}  // namespace kernelpad::cpu

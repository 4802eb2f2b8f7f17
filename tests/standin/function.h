#pragma once

#include "standin.h"

// What a CUfunction points to.
struct CUfunc_st {
  kernelpad::Kernel& kernel;
  uint32_t most_dynamic_shared_bytes;
};

#pragma once

#include "device/bench/bench.h"

namespace kernelpad {

// What every Device must do. The parameter is "cpu" or "cuda".
class Conformance : public Bench, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override;

  bool on_cpu() const { return GetParam() == "cpu"; }

  // A fault on a GPU poisons its process. If other tests share this one, this runs the current
  // test in a new process and returns true.
  bool ran_elsewhere();
};

// What only the CUDA back end does.
class Gpu : public Conformance {};

}  // namespace kernelpad

#pragma once

#include <functional>
#include <memory>

#include "run/harness/device/abi.h"
#include "run/plan.h"

namespace kernelpad {

// Runs a plan's harness kernels on a device.
class Harness {
 public:
  // Where a buffer that an expression reads is now.
  using Locate = std::function<harness::Span(const Input&)>;

  Harness(Device& device, const Plan& plan);

  // A job over all of a buffer, with no addresses yet.
  harness::Job job_for(const PlannedBuffer& buffer) const;

  // Runs the kernel with `ledger` as its start, and leaves the results there. Throws Error if the
  // expression faults or reads outside a buffer.
  void run(const HarnessCall& call, harness::Job job, const Locate& locate,
           harness::Ledger& ledger);

 private:
  Launch launch_for(const HarnessCall& call, harness::Job job, const Locate& locate) const;

  Device& device_;
  const Plan& plan_;
  std::unique_ptr<Module> module_;
  std::unique_ptr<Memory> ledger_;
};

// "x[5]" or "after.x[5]".
std::string misread_text(const Plan& plan, const HarnessCall& call,
                         const harness::Misread& misread);

}  // namespace kernelpad

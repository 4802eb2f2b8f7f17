#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "run/execution/harness.h"
#include "run/plan.h"

namespace kernelpad {

// The 16 bits that an output of this type is filled with. The second poison is their complement.
uint16_t poison_of(const Type& type);

// Repeats `bytes` over the region.
void write_repeated(Device& device, Region region, std::span<const std::byte> bytes);

// One set of a plan's buffers on a device, with freshly loaded modules to run on them.
class Workspace {
 public:
  enum class Role {
    main,
    reference,  // has the references' modules and element types
    cpu,        // has Plan::cpu_image
  };

  // Loads the modules. Buffers come later, so that a bad launch is refused before they are made.
  Workspace(Device& device, const Plan& plan, Role role);

  Device& device() const { return device_; }
  const std::vector<PlannedLaunch>& launches() const;
  Kernel& kernel(const PlannedLaunch& launch) const;
  const Type& type_of(size_t buffer) const;
  Region region(size_t buffer) const { return regions_.at(buffer); }

  // Each of these two makes the buffers, with their contents as before the first launch.
  void fill(Harness& harness, bool second_poison = false);
  void copy_from(const Workspace& original, Harness& harness);

  // Throws Fault if a kernel wrote beside a buffer.
  void inspect_guards() const;

 private:
  void allocate();
  std::vector<Region> variables_of(size_t buffer) const;
  void evaluate(size_t buffer, Harness& harness, const std::vector<bool>& filled) const;

  Device& device_;
  const Plan& plan_;
  Role role_;
  std::map<size_t, std::unique_ptr<Module>> modules_;
  std::vector<std::unique_ptr<Memory>> memories_;
  std::vector<Region> regions_;
};

// Copies within a device, or from one to another.
void copy_between(Device& to_device, Address to, Device& from_device, Region from);

}  // namespace kernelpad

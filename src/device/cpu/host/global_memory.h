#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "device/device.h"

namespace kernelpad::cpu {

class GlobalMemory;

// In a label: findings are to take an element to be as large as the access.
constexpr uint32_t unknown_element_bytes = 0;

// Zeroed host memory in the middle of a reserved slot of addresses, so that an access far outside
// it can still be traced to it.
class Allocation : public Memory {
 public:
  Allocation(GlobalMemory& owner, uint64_t bytes, MemoryLabel label, uint64_t margin);
  ~Allocation() override;
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;

  Region region() const final { return region_; }
  std::optional<Finding> inspect_guards() override { return std::nullopt; }

  Region slot() const { return slot_; }
  const MemoryLabel& label() const { return label_; }
  void set_label(const MemoryLabel& label) { label_ = label; }

 private:
  GlobalMemory& owner_;
  MemoryLabel label_;
  Region slot_;
  Region region_;
};

// All of a device's allocations. It must not change while a kernel runs.
class GlobalMemory {
 public:
  GlobalMemory();

  // Throws Error if the machine has no room.
  std::unique_ptr<Allocation> allocate(uint64_t bytes, const MemoryLabel& label);
  uint64_t free_bytes() const;

  // The only region that can hold `address`, which is empty if none can. In constant time.
  Region candidate(Address address) const {
    const uint64_t granule = address >> granule_bits;
    return granule < granule_count ? granules_.get()[granule] : Region{};
  }

  // The allocation whose slot holds `address`, or null.
  const Allocation* nearest(Address address) const;

  // Throws Error unless one allocation holds all of `region`.
  std::byte* host_pointer(Region region) const;

 private:
  friend class Allocation;

  // Margins are at least a granule, so that no two allocations have bytes in the same one.
  static constexpr unsigned granule_bits = 30;
  static constexpr uint64_t granule_count = uint64_t{1} << (47 - granule_bits);

  void mark(Region region, Region value);

  std::unique_ptr<Region, decltype(&std::free)> granules_;
  std::vector<const Allocation*> allocations_;
  uint64_t allocated_bytes_ = 0;
};

}  // namespace kernelpad::cpu

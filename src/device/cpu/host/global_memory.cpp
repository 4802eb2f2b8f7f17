#include "device/cpu/host/global_memory.h"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>
#include <sys/mman.h>

#include "device/cpu/alignment.h"
#include "device/cpu/host/machine.h"
#include "support/text.h"

namespace kernelpad::cpu {
namespace {

constexpr uint64_t huge_page = 2 << 20;
constexpr uint64_t gibibyte = 1 << 30;

// Wide margins would use up the address space, so only so many allocations get them.
constexpr size_t most_wide_slots = 256;

// Asking Linux how much is free takes longer than a small allocation.
constexpr uint64_t smallest_checked = 1 << 20;

Error refusal(uint64_t bytes, const MemoryLabel& label, const std::string& cause) {
  return Error(fmt::format("cannot allocate {} for {}: {}", byte_size(bytes),
                           label.name.empty() ? "a buffer" : label.name, cause));
}

}  // namespace

Allocation::Allocation(GlobalMemory& owner, uint64_t bytes, MemoryLabel label, uint64_t margin)
    : owner_(owner), label_(std::move(label)) {
  // Buffers that began alike would compete for the same cache sets.
  const uint64_t stagger = owner.allocations_.size() % 16 * (4096 + 256);
  const uint64_t mapped = align_up(stagger + bytes, bytes < huge_page ? 4096 : huge_page);
  slot_.bytes = mapped + 2 * margin + huge_page;
  void* slot = mmap(nullptr, slot_.bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  slot_.address = reinterpret_cast<Address>(slot);
  const Address start = align_up(slot_.address + margin, huge_page);
  if (slot == MAP_FAILED ||
      mprotect(reinterpret_cast<void*>(start), mapped, PROT_READ | PROT_WRITE) != 0) {
    const std::string cause = std::generic_category().message(errno);
    if (slot != MAP_FAILED) {
      munmap(slot, slot_.bytes);
    }
    throw refusal(bytes, label_, fmt::format("the system refuses ({}); is ulimit -v set?", cause));
  }
  if (mapped >= huge_page) {
    madvise(reinterpret_cast<void*>(start), mapped, MADV_HUGEPAGE);
  }
  region_ = {start + stagger, bytes};
  owner_.allocations_.push_back(this);
  owner_.allocated_bytes_ += bytes;
  owner_.mark(region_, region_);
}

Allocation::~Allocation() {
  owner_.mark(region_, {});
  owner_.allocated_bytes_ -= region_.bytes;
  std::erase(owner_.allocations_, this);
  munmap(reinterpret_cast<void*>(slot_.address), slot_.bytes);
}

// calloc leaves the table's pages untouched until they are used.
GlobalMemory::GlobalMemory()
    : granules_(static_cast<Region*>(std::calloc(granule_count, sizeof(Region))), &std::free) {
  if (!granules_) {
    throw std::bad_alloc();
  }
}

std::unique_ptr<Allocation> GlobalMemory::allocate(uint64_t bytes, const MemoryLabel& label) {
  if (bytes >= smallest_checked) {
    if (const uint64_t free = free_bytes(); bytes > free) {
      throw refusal(bytes, label, fmt::format("the CPU device has {} free", byte_size(free)));
    }
  }
  // A wide margin covers every 32-bit index, such as an unsigned that went below zero.
  const uint64_t reach = uint64_t{std::clamp(label.element_bytes, 4U, 16U)} << 32;
  const uint64_t margin = gibibyte + (allocations_.size() < most_wide_slots ? reach : 0);
  return std::make_unique<Allocation>(*this, bytes, label, margin);
}

uint64_t GlobalMemory::free_bytes() const {
  // Linux counts a page only once it is touched.
  const uint64_t untouched = allocated_bytes_ - std::min(allocated_bytes_, resident_memory());
  const uint64_t available = available_memory();
  return available - std::min(available, untouched);
}

const Allocation* GlobalMemory::nearest(Address address) const {
  const auto found = std::ranges::find_if(allocations_, [&](const Allocation* allocation) {
    return address - allocation->slot().address < allocation->slot().bytes;
  });
  return found == allocations_.end() ? nullptr : *found;
}

std::byte* GlobalMemory::host_pointer(Region region) const {
  const Region holder = candidate(region.address);
  if (region.bytes > holder.bytes ||
      (region.bytes > 0 && region.address - holder.address > holder.bytes - region.bytes)) {
    throw Error(fmt::format("the {} at {:#x} are not within one buffer",
                            counted(region.bytes, "byte"), region.address));
  }
  return reinterpret_cast<std::byte*>(region.address);
}

void GlobalMemory::mark(Region region, Region value) {
  std::fill(granules_.get() + (region.address >> granule_bits),
            granules_.get() + ((region.address + region.bytes) >> granule_bits) + 1, value);
}

}  // namespace kernelpad::cpu

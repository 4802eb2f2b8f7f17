#include "device/cuda/pages.h"

#include <algorithm>

#include "support/text.h"

namespace kernelpad::cuda {
namespace {

constexpr uint64_t alignment = 256;

// As far as an int index reaches in 16-byte elements, or an unsigned one in 8-byte elements.
constexpr uint64_t widest_guard = uint64_t{32} << 30;

constexpr uint64_t unguarded_slack = 1 << 20;

uint64_t round_up(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

class Request {
 public:
  Request(Context& context, uint64_t bytes, const std::string& name)
      : context_(context), driver_(context.driver), bytes_(bytes), name_(name) {}

  Pages between_guards() const {
    const CUmemLocation gpu{CU_MEM_LOCATION_TYPE_DEVICE, context_.gpu.handle};
    const CUmemAllocationProp properties{.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = gpu};
    size_t granule = 0;
    check(driver_.granularity(&granule, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    const uint64_t size = std::max(round_up(bytes_, granule), granule);

    Pages pages;
    CUmemGenericAllocationHandle physical = 0;
    check(driver_.create_pages(&physical, size, &properties, 0));
    pages.physical = {physical, driver_.release_pages};
    const Address start = reserve(pages, size, granule);
    check(driver_.map(start, size, 0, physical, 0));
    pages.mapping = {start, [&driver = driver_, size](CUdeviceptr at) { driver.unmap(at, size); }};
    const CUmemAccessDesc access{gpu, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    check(driver_.set_access(start, size, &access, 1));
    pages.usable = {start, size};
    pages.buffer = {start + size - round_up(bytes_, alignment), bytes_};
    return pages;
  }

  Pages without_guards() const {
    const uint64_t size = round_up(bytes_, alignment) + 2 * unguarded_slack;
    CUdeviceptr start = 0;
    check(driver_.allocate(&start, size));
    return {.usable = {start, size},
            .buffer = {start + unguarded_slack, bytes_},
            .mapping = {start, driver_.free}};
  }

  [[noreturn]] void refuse() const {
    throw Error(fmt::format("buffer '{}' needs {} ({}), but {} has {} free of {}", name_,
                            byte_size(bytes_), counted(bytes_, "byte"), context_.gpu.info.name,
                            byte_size(free_bytes(context_)),
                            byte_size(context_.gpu.info.memory_bytes)));
  }

 private:
  // Returns the address between the guards. They narrow where addresses are scarce, as they are
  // under `ulimit -v`.
  Address reserve(Pages& pages, uint64_t size, uint64_t granule) const {
    uint64_t guard = widest_guard;
    CUdeviceptr start = 0;
    Result result = driver_.reserve_addresses(&start, size + 2 * guard, 0, 0, 0);
    while (!result.ok() && guard > granule) {
      guard = round_up(guard / 16, granule);
      result = driver_.reserve_addresses(&start, size + 2 * guard, 0, 0, 0);
    }
    context_.check(result, "reserve addresses for buffer '{}'", name_);
    pages.addresses = {start, [&driver = driver_, span = size + 2 * guard](CUdeviceptr at) {
                         driver.free_addresses(at, span);
                       }};
    return start + guard;
  }

  void check(Result result) const {
    if (result.code == CUDA_ERROR_OUT_OF_MEMORY) {
      refuse();
    }
    context_.check(result, "allocate buffer '{}'", name_);
  }

  Context& context_;
  const Driver& driver_;
  uint64_t bytes_;
  const std::string& name_;
};

}  // namespace

Pages allocate_pages(Context& context, uint64_t bytes, const std::string& name) {
  const Request request(context, bytes, name);
  if (bytes > context.gpu.info.memory_bytes) {
    request.refuse();
  }
  return context.gpu.maps_memory ? request.between_guards() : request.without_guards();
}

uint64_t free_bytes(Context& context) {
  size_t free = 0;
  size_t total = 0;
  context.check(context.driver.memory_info(&free, &total), "ask how much memory is free");
  return free;
}

}  // namespace kernelpad::cuda

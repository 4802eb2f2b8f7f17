#include "device/cuda/guarded_memory.h"

#include <algorithm>
#include <bit>

#include "device/cuda/canary.h"
#include "device/cuda/pages.h"
#include "support/text.h"

namespace kernelpad::cuda {
namespace {

Address end_of(Region region) {
  return region.address + region.bytes;
}

class GuardedMemory final : public Memory {
 public:
  GuardedMemory(Context& context, Allocator& allocator, uint64_t bytes, const MemoryLabel& label,
                uint32_t serial)
      : context_(context),
        allocator_(allocator),
        label_(label),
        pages_(allocate_pages(context, bytes, label.name)),
        canary_(serial) {
    paint(slack_before());
    paint(slack_after());
  }

  // Unmapping does not wait for the kernels that use the memory.
  ~GuardedMemory() override { context_.driver.synchronize(); }

  Region region() const override { return pages_.buffer; }

  std::optional<Finding> inspect_guards() override {
    const std::vector<int64_t> before = take_damaged_elements(slack_before());
    const std::vector<int64_t> after = take_damaged_elements(slack_after());
    if (before.empty() && after.empty()) {
      return std::nullopt;
    }
    const int64_t nearest = after.empty() ? before.back() : after.front();
    std::string message =
        fmt::format("a kernel writes {0}[{1}], but {0} has {2}", label_.name, nearest,
                    counted(pages_.buffer.bytes / element_bytes(), "element"));
    if (const size_t total = before.size() + after.size(); total > 1) {
      message += fmt::format("; {} outside it were written", counted(total, "element"));
    }
    return Finding{.buffer = label_.name, .index = nearest, .message = message};
  }

 private:
  Region slack_before() const {
    return {pages_.usable.address, pages_.buffer.address - pages_.usable.address};
  }

  Region slack_after() const {
    return {end_of(pages_.buffer), end_of(pages_.usable) - end_of(pages_.buffer)};
  }

  int64_t element_bytes() const { return std::max(label_.element_bytes, 1U); }

  int64_t element_at(Address address) const {
    const auto offset = static_cast<int64_t>(address - pages_.buffer.address);
    return (offset < 0 ? offset - element_bytes() + 1 : offset) / element_bytes();
  }

  void paint(Region slack) {
    if (slack.bytes == 0) {
      return;
    }
    const std::span<std::byte> bytes = allocator_.staging(slack.bytes);
    canary_.paint(bytes, slack.address);
    context_.check(context_.driver.write(slack.address, bytes.data(), bytes.size()),
                   "write the canaries of buffer '{}'", label_.name);
  }

  // Repairs the damage, so that a later run is not blamed for it.
  std::vector<int64_t> take_damaged_elements(Region slack) {
    if (slack.bytes == 0) {
      return {};
    }
    const std::span<std::byte> bytes = allocator_.staging(slack.bytes);
    context_.check(context_.driver.read(bytes.data(), slack.address, bytes.size()),
                   "read the canaries of buffer '{}'", label_.name);
    std::vector<int64_t> elements;
    for (const uint32_t offset : canary_.damage(bytes, slack.address)) {
      const int64_t element = element_at(slack.address + offset);
      if (elements.empty() || elements.back() != element) {
        elements.push_back(element);
      }
    }
    if (!elements.empty()) {
      paint(slack);
    }
    return elements;
  }

  Context& context_;
  Allocator& allocator_;
  MemoryLabel label_;
  Pages pages_;
  Canary canary_;
};

}  // namespace

std::unique_ptr<Memory> Allocator::allocate(uint64_t bytes, const MemoryLabel& label) {
  return std::make_unique<GuardedMemory>(context_, *this, bytes, label, serial_++);
}

std::span<std::byte> Allocator::staging(size_t bytes) {
  if (bytes > staging_bytes_) {
    void* memory = nullptr;
    context_.check(context_.driver.allocate_pinned(&memory, std::bit_ceil(bytes)),
                   "allocate host memory for canaries");
    staging_ = {memory, context_.driver.free_pinned};
    staging_bytes_ = std::bit_ceil(bytes);
  }
  return {static_cast<std::byte*>(staging_.get()), bytes};
}

}  // namespace kernelpad::cuda

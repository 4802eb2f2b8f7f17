#include "device/cpu/execute/faults.h"

#include <fmt/format.h>

#include "device/cpu/execute/block.h"
#include "support/text.h"

namespace kernelpad::cpu {
namespace {

// Follows the lane's calls outwards from library code.
SourceLine user_line(const Wave& wave, uint32_t site_index, unsigned lane) {
  const Program& program = wave.context.program;
  const Site* site = &program.sites[site_index];
  for (size_t depth = 0; depth < program.functions.size(); ++depth) {
    if (!site->source.in_library || site->function == 0) {
      break;
    }
    const Op& after_call = wave.code[wave.value(program.functions[site->function].link, lane)];
    site = &program.sites[program.stations[after_call.station].site];
  }
  return site->source;
}

// The buffer or array that an address is in or near.
struct Target {
  std::string name;
  std::string title;  // the name, and where it lives
  int64_t offset = 0;
  uint64_t bytes = 0;
  uint32_t element_bytes = 1;
};

std::optional<Target> target_near(const Wave& wave, Window window, uint64_t address,
                                  const Request& request) {
  if (window == Window::global) {
    const Allocation* allocation = wave.context.memory.nearest(address);
    if (allocation == nullptr) {
      return std::nullopt;
    }
    const MemoryLabel& label = allocation->label();
    const std::string name = label.name.empty() ? "buffer" : label.name;
    const Region region = allocation->region();
    return Target{
        name, name, static_cast<int64_t>(address - region.address), region.bytes,
        label.element_bytes == unknown_element_bytes ? request.element_bytes : label.element_bytes};
  }
  const std::vector<SharedArray>& arrays = wave.context.program.shared;
  const uint32_t slot = static_cast<uint32_t>(address) >> shared_slot_bits;
  if (window != Window::shared || slot >= arrays.size() || arrays[slot].name.empty()) {
    return std::nullopt;
  }
  // PTX declares arrays as bytes, so the access is the only sign of an element's size.
  const std::string& name = arrays[slot].name;
  return Target{
      name,
      fmt::format("the {}shared array {}", slot == dynamic_shared_slot ? "dynamic " : "", name),
      static_cast<int32_t>(address - shared_address(slot)), wave.block.shared_array(slot).size(),
      request.element_bytes};
}

std::string stray_place(Window window, uint64_t address) {
  constexpr uint64_t near_null = 1 << 24;
  switch (window) {
    case Window::shared:
      return "shared memory outside every shared array";
    case Window::local:
    case Window::frame:
      return "past the ends of its local arrays";
    case Window::parameter:
      return "outside the kernel's parameters, which are read-only";
    default:
      return address < near_null ? fmt::format("through a null pointer, at address {:#x}", address)
                                 : fmt::format("address {:#x}, which is in no buffer", address);
  }
}

std::string_view verb_for(Use use) {
  if (use == Use::read) {
    return "reads";
  }
  return use == Use::write ? "writes" : "atomically updates";
}

int64_t floor_quotient(int64_t dividend, int64_t divisor) {
  return dividend / divisor - static_cast<int64_t>(dividend % divisor < 0);
}

}  // namespace

Finding finding_at(const Wave& wave, const Op& op, const Mask& lanes, FindingKind kind,
                   std::string_view deed) {
  const Dim3 block = wave.block.place();
  const Dim3 thread = coordinates(wave.first_thread + lanes.lowest(), wave.context.launch.block);
  return {.kind = kind,
          .where = user_line(wave, op.site, lanes.lowest()).location(),
          .block = block,
          .thread = thread,
          .count = lanes.count(),
          .message = fmt::format("thread ({},{},{}) of block ({},{},{}) {}", thread.x, thread.y,
                                 thread.z, block.x, block.y, block.z, deed)};
}

Finding bad_access(const Wave& wave, const Op& op, const Mask& lanes, uint64_t address,
                   const Request& request) {
  const Window window = op.window == Window::generic ? window_of(address) : op.window;
  const std::string_view verb = verb_for(request.use);
  const std::string misaligned = fmt::format("{} {} at an address that is not a multiple of {}",
                                             verb, counted(request.bytes, "byte"), request.bytes);
  const std::optional<Target> target = target_near(wave, window, address, request);
  if (!target) {
    if (window != Window::global && address % request.bytes != 0) {
      return finding_at(wave, op, lanes, FindingKind::misaligned, misaligned);
    }
    return finding_at(wave, op, lanes, FindingKind::out_of_bounds,
                      fmt::format("{} {}", verb, stray_place(window, address)));
  }
  const bool starts_inside = static_cast<uint64_t>(target->offset) < target->bytes;
  const int64_t elements = target->bytes / target->element_bytes;
  int64_t index = floor_quotient(target->offset, target->element_bytes);
  Finding finding;
  if (starts_inside && address % request.bytes != 0) {
    finding = finding_at(wave, op, lanes, FindingKind::misaligned,
                         fmt::format("{}, in {}[{}]", misaligned, target->name, index));
  } else {
    index = starts_inside ? elements : index;
    finding = finding_at(wave, op, lanes, FindingKind::out_of_bounds,
                         fmt::format("{} {}[{}], but {} has {}", verb, target->name, index,
                                     target->title, counted(elements, "element")));
  }
  if (window == Window::shared && target->bytes == 0) {
    finding.message += "; its size is the launch's 'shared'";
  }
  finding.buffer = target->name;
  finding.index = index;
  return finding;
}

Finding deadlock(const Waves& waves) {
  struct Waiter {
    const Wave* wave;
    const Path* path;

    unsigned thread() const { return wave->first_thread + path->lanes.lowest(); }
    uint32_t site() const { return wave->context.program.stations[path->op->station].site; }
    int line() const { return user_line(*wave, site(), path->lanes.lowest()).line; }
  };
  std::vector<Waiter> waiters;
  for (const auto& wave : waves) {
    for (const Path& path : wave->paths.parked()) {
      waiters.push_back({wave.get(), &path});
    }
  }
  std::ranges::sort(waiters, {}, &Waiter::thread);
  const Waiter& first = waiters.front();
  Finding finding =
      finding_at(*first.wave, {.site = first.site()}, first.path->lanes, FindingKind::deadlock,
                 first.path->state == PathState::meeting
                     ? "waits for ever for the other lanes that its mask names"
                     : "waits for ever at a barrier");
  finding.count = 0;
  for (const Waiter& waiter : waiters) {
    if (waiter.line() == finding.where.line) {
      finding.count += waiter.path->lanes.count();
    } else if (finding.other_line == 0) {
      finding.other_line = waiter.line();
      finding.message += fmt::format(", while others wait on line {}", finding.other_line);
    }
  }
  return finding;
}

void add_if_alike(Finding& finding, const Finding& other) {
  if (finding.kind == other.kind && finding.where.file == other.where.file &&
      finding.where.line == other.where.line) {
    finding.count += other.count;
  }
}

}  // namespace kernelpad::cpu

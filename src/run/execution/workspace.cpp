#include "run/execution/workspace.h"

#include <algorithm>

#include <fmt/format.h>

#include "run/layout.h"

namespace kernelpad {

uint16_t poison_of(const Type& type) {
  constexpr uint16_t not_a_number = 0xFFF9;  // repeated, a quiet NaN of every floating-point type
  constexpr uint16_t unlikely_integer = 0xA5A5;
  const bool real = std::ranges::any_of(scalar_fields(type), is_real, &ScalarField::kind);
  return real ? not_a_number : unlikely_integer;
}

void write_repeated(Device& device, Region region, std::span<const std::byte> bytes) {
  device.write(region.address, bytes);
  for (uint64_t done = bytes.size(); done < region.bytes; done *= 2) {
    device.copy(region.address + done, region.address, std::min(done, region.bytes - done));
  }
}

void copy_between(Device& to_device, Address to, Device& from_device, Region from) {
  if (&to_device == &from_device) {
    to_device.copy(to, from.address, from.bytes);
    return;
  }
  std::vector<std::byte> chunk(std::min<uint64_t>(from.bytes, 1 << 24));
  for (uint64_t done = 0; done < from.bytes; done += chunk.size()) {
    const std::span part(chunk.data(), std::min<uint64_t>(chunk.size(), from.bytes - done));
    from_device.read(part, from.address + done);
    to_device.write(to + done, part);
  }
}

Workspace::Workspace(Device& device, const Plan& plan, Role role)
    : device_(device), plan_(plan), role_(role) {
  for (const PlannedLaunch& launch : launches()) {
    if (!modules_.contains(launch.module)) {
      modules_[launch.module] = device.load(role == Role::cpu ? plan.cpu_image.value()
                                                              : plan.modules[launch.module].image);
    }
  }
}

const std::vector<PlannedLaunch>& Workspace::launches() const {
  return role_ == Role::reference ? plan_.references : plan_.launches;
}

Kernel& Workspace::kernel(const PlannedLaunch& launch) const {
  return modules_.at(launch.module)->kernel(launch.symbol);
}

const Type& Workspace::type_of(size_t buffer) const {
  const PlannedBuffer& planned = plan_.buffers[buffer];
  return role_ == Role::reference && planned.reference_type ? *planned.reference_type
                                                            : planned.type;
}

std::vector<Region> Workspace::variables_of(size_t buffer) const {
  const PlannedBuffer& planned = plan_.buffers[buffer];
  const MemoryLabel label = {planned.name, static_cast<uint32_t>(planned.type.bytes)};
  std::vector<Region> regions;
  for (const auto& [index, module] : modules_) {
    const std::string& symbol = plan_.modules[index].variables[buffer];
    if (symbol.empty()) {
      continue;
    }
    const std::optional<Region> region = module->variable(symbol, label);
    if (!region || region->bytes != planned.count * type_of(buffer).bytes) {
      throw Error(fmt::format("the compiled code has no variable '{}' of this size; the optimiser "
                              "removes a static variable that no kernel needs",
                              planned.name),
                  planned.where);
    }
    regions.push_back(*region);
  }
  return regions;
}

void Workspace::allocate() {
  for (size_t index = 0; index < plan_.buffers.size(); ++index) {
    if (const std::vector<Region> variables = variables_of(index); !variables.empty()) {
      regions_.push_back(variables[0]);
      continue;
    }
    const PlannedBuffer& buffer = plan_.buffers[index];
    const auto element_bytes = static_cast<uint32_t>(type_of(index).bytes);
    try {
      memories_.push_back(
          device_.allocate(buffer.count * element_bytes, {buffer.name, element_bytes}));
    } catch (const Error& error) {
      throw Error(error.status(), error.what(), buffer.where);
    }
    regions_.push_back(memories_.back()->region());
  }
}

void Workspace::fill(Harness& harness, bool second_poison) {
  allocate();
  std::vector<bool> filled(regions_.size());
  for (const size_t index : plan_.fill_order) {
    const PlannedBuffer& buffer = plan_.buffers[index];
    if (buffer.is_output()) {
      device_.fill(regions_[index], poison_of(buffer.type) ^ (second_poison ? 0xFFFF : 0));
    } else if (buffer.fill) {
      evaluate(index, harness, filled);
    } else if (!buffer.literal.empty()) {
      write_repeated(device_, regions_[index], buffer.literal);
    }
    filled[index] = !buffer.is_output();
  }
}

void Workspace::evaluate(size_t buffer, Harness& harness, const std::vector<bool>& filled) const {
  const PlannedBuffer& planned = plan_.buffers[buffer];
  const auto locate = [&](const Input& input) -> harness::Span {
    const uint64_t count = filled[input.buffer] ? plan_.buffers[input.buffer].count : 0;
    return {regions_[input.buffer].address, static_cast<int64_t>(count)};
  };
  harness::Job job = harness.job_for(planned);
  job.target = regions_[buffer].address;
  harness::Ledger ledger = {};
  harness.run(*planned.fill, job, locate, ledger);
  if (ledger.misread.input != 0) {
    const PlannedBuffer& read =
        plan_.buffers[planned.fill->inputs[ledger.misread.input - 1].buffer];
    throw Error(fmt::format("'init' of {} reads {}, {}", planned.name, read.name,
                            read.is_output() ? "which is an output and has no contents yet"
                                             : "which makes a cycle"),
                planned.fill->where);
  }
}

void Workspace::copy_from(const Workspace& original, Harness& harness) {
  allocate();
  for (size_t index = 0; index < regions_.size(); ++index) {
    const PlannedBuffer& buffer = plan_.buffers[index];
    if (buffer.is_output()) {
      device_.fill(regions_[index], poison_of(buffer.type));
    } else if (role_ == Role::reference && buffer.convert) {
      harness::Job job = harness.job_for(buffer);
      job.end *= static_cast<int64_t>(uniform_real_count(buffer.type));
      job.target = regions_[index].address;
      job.stored = original.region(index).address;
      harness::Ledger ledger = {};
      harness.run(*buffer.convert, job, {}, ledger);
    } else {
      std::vector<Region> places = variables_of(index);
      places.resize(std::max<size_t>(places.size(), 1), regions_[index]);
      for (const Region& place : places) {
        copy_between(device_, place.address, original.device_, original.region(index));
      }
    }
  }
}

void Workspace::inspect_guards() const {
  for (const std::unique_ptr<Memory>& memory : memories_) {
    if (std::optional<Finding> finding = memory->inspect_guards()) {
      throw Fault(std::move(*finding));
    }
  }
}

}  // namespace kernelpad

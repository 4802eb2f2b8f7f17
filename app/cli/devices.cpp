#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "console.h"
#include "engine/device_client.h"
#include "support/text.h"

namespace kernelpad::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string capability_text(const DeviceInfo& device) {
  return fmt::format("{}.{}", device.architecture / 10, device.architecture % 10);
}

std::string size_text(Dim3 size) {
  return fmt::format("{} × {} × {}", grouped(size.x), grouped(size.y), grouped(size.z));
}

std::string device_text(const DeviceInfo& device, Pen pen) {
  const Limits& limits = device.limits;
  const auto row = [&](std::string_view label, const std::string& value) {
    return fmt::format("  {}{}\n", pen(Ink::dim, fmt::format("{:20}", label)), value);
  };
  return pen(Ink::bold, fmt::format("{}  {}", device.selector(), device.name)) + "\n" +
         row("compute capability", capability_text(device)) +
         row("multiprocessors", grouped(device.multiprocessors)) +
         row("memory", byte_size(device.memory_bytes)) +
         row("largest grid", size_text(limits.grid)) +
         row("largest block", size_text(limits.block)) +
         row("for each block",
             fmt::format("{} threads, {} registers, {} of shared memory",
                         grouped(limits.threads_per_block), grouped(limits.registers_per_block),
                         byte_size(limits.shared_bytes_per_block))) +
         "\n";
}

std::string list_text(const DeviceList& list, const ToolkitInfo& toolkit, Pen pen) {
  std::string text;
  for (const DeviceInfo& device : list.devices) {
    text += device_text(device, pen);
  }
  text += toolkit.problem.empty()
              ? fmt::format("NVRTC   {}, from {}\n", version_text(toolkit.version), toolkit.folder)
              : fmt::format("NVRTC   {}\n", pen(Ink::bad, toolkit.problem));
  text +=
      fmt::format("Driver  {}\n",
                  list.driver_version > 0 ? "CUDA " + version_text(list.driver_version) : "none");
  if (!list.gpu_problem.empty()) {
    text += fmt::format("{} {}\n", pen(Ink::warning, "No GPU can be used:"), list.gpu_problem);
  }
  return text;
}

Json list_json(const DeviceList& list, const ToolkitInfo& toolkit) {
  Json devices = Json::array();
  for (const DeviceInfo& device : list.devices) {
    const Limits& limits = device.limits;
    devices.push_back({{"device", device.selector()},
                       {"kind", to_string(device.kind)},
                       {"name", device.name},
                       {"compute_capability", capability_text(device)},
                       {"multiprocessors", device.multiprocessors},
                       {"memory_bytes", device.memory_bytes},
                       {"grid", {limits.grid.x, limits.grid.y, limits.grid.z}},
                       {"block", {limits.block.x, limits.block.y, limits.block.z}},
                       {"threads_per_block", limits.threads_per_block},
                       {"registers_per_block", limits.registers_per_block},
                       {"shared_bytes_per_block", limits.shared_bytes_per_block}});
  }
  const auto version = [](int number) { return number > 0 ? Json(version_text(number)) : Json(); };
  const auto problem = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"devices", devices},
          {"nvrtc", version(toolkit.version)},
          {"nvrtc_problem", problem(toolkit.problem)},
          {"driver", version(list.driver_version)},
          {"gpu_problem", problem(list.gpu_problem)}};
}

}  // namespace

int devices(bool json) {
  const DeviceList list = list_devices();
  const ToolkitInfo toolkit = describe_toolkit();
  print(json ? list_json(list, toolkit).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"
             : list_text(list, toolkit, pen_for(stdout)));
  return 0;
}

}  // namespace kernelpad::cli

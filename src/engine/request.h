#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "compile/signature.h"
#include "device/info.h"
#include "experiment/overrides.h"
#include "report/progress.h"
#include "report/report.h"
#include "run/inspection/query.h"
#include "support/files.h"

// What the window and the command line ask of the engine, and what they get back.
namespace kernelpad {

enum class Goal {
  compile,  // stops at the Program; a success has the status `unchecked`
  run,
  test,  // runs, but skips an experiment that requires a GPU on the CPU device
};

struct Request {
  Goal goal = Goal::run;
  // An experiment; or a source, which uses the .toml of the same name. Either may be only unsaved.
  std::string file;
  Unsaved unsaved;
  std::string device = "auto";  // auto, cpu, gpu or gpu:N
  int architecture = 0;         // for `compile`; 0 takes the device's
  bool assembly = false;        // with `architecture`: fill in Program::assembly
  bool inspectable = false;     // keep the run's buffers for queries, and log its calls
  Overrides overrides;
  uint64_t revision = 0;  // echoed by the Outcome
};

// The experiment's source, compiled.
struct Program {
  Image image;
  Signature signature;
  Assembly assembly;
};

struct Outcome {
  Goal goal = Goal::run;
  uint64_t revision = 0;
  Report report;
  // Set whenever the source compiled, even if the experiment's launches were then refused.
  std::optional<Program> program;
  // The experiment, the sources and their headers, as they were read or looked for.
  std::vector<Dependency> files;
  std::string expect;  // the experiment's
  bool skipped = false;
  // For an inspectable run: the buffers that are still on the device, and the calls made.
  std::vector<BufferInfo> buffers;
  std::vector<LoggedCall> log;
};

struct DeviceList {
  std::vector<DeviceInfo> devices;  // GPUs, then the CPU device
  int driver_version = 0;
  std::string gpu_problem;  // why there is no GPU

  // The device that Request::device names, or null.
  const DeviceInfo* find(std::string_view selector) const {
    const auto found = std::ranges::find_if(devices, [&](const DeviceInfo& device) {
      return selector == "auto" || selector == device.selector() ||
             selector == to_string(device.kind);
    });
    return found == devices.end() ? nullptr : &*found;
  }
};

}  // namespace kernelpad

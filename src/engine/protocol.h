#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "compile/compiler.h"
#include "engine/request.h"
#include "run/plan.h"

// What a client and its workers say to each other. A worker first sends `greeting`. Then:
//
//   compiler   CompileJob → CompileResult, as often as asked
//   device     DeviceOffer, unasked; then Plan → any number of Progress, and RunResult;
//              and BufferQuery → BufferAnswer, about the last plan
//
// A Cancel ends the run in progress, or the device process if that is the only way. A worker exits
// when its input closes, so none outlives its client.
namespace kernelpad {

inline constexpr std::string_view greeting = "kernelpad " KERNELPAD_VERSION " protocol 1";

struct DeviceOffer {
  DeviceList list;
  std::optional<DeviceInfo> chosen;
  std::string problem;  // why none was chosen
};

struct RunResult {
  Report report;
  bool healthy = true;  // the process can run another plan
  std::vector<BufferInfo> buffers;
  std::vector<LoggedCall> log;
};

struct Cancel {};

using Message = std::variant<CompileJob, CompileResult, DeviceOffer, Plan, Progress, RunResult,
                             Cancel, BufferQuery, BufferAnswer>;

std::string encode(const Message& message);

// Throws std::exception for bytes that are not a message.
Message decode(const std::string& bytes);

}  // namespace kernelpad

#pragma once

#include <string>

// The worker's end of the protocol, over the standard streams. Each ends the process itself.
namespace kernelpad {

[[noreturn]] void serve_compiler();

// `selector` is as in Request::device, or "none" only to list the devices.
[[noreturn]] void serve_device(const std::string& selector);

}  // namespace kernelpad

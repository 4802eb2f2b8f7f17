#include <cstdlib>
#include <cstring>

#include <fmt/format.h>
#include <unistd.h>

#include "commands.h"
#include "support/text.h"

namespace kernelpad::cli {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] != '\0';
}

}  // namespace

void check_not_a_command(const std::string& file) {
  if (is_identifier(file) && access(file.c_str(), F_OK) != 0) {
    throw Error(fmt::format("'{}' is neither a file nor a command{}", file,
                            suggestion(file, {"run", "test", "compile", "devices"})));
  }
}

int open_window(const std::string& file, const std::string& device) {
  check_not_a_command(file);
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
    throw Error(
        fmt::format("there is no display to open the window on; without one, use "
                    "`kernelpad run {}`",
                    file.empty() ? "FILE" : file));
  }
  const std::string program = program_folder() / "kernelpad-gui";
  const std::string path = file.empty() ? "" : normal_path(file);
  execl(program.c_str(), program.c_str(), "--device", device.c_str(),
        path.empty() ? nullptr : path.c_str(), nullptr);
  throw Error(fmt::format("cannot start {}: {}", program, std::strerror(errno)));
}

}  // namespace kernelpad::cli

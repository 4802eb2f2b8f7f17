#include "commands.h"

namespace kernelpad::gui {

std::vector<Command> buffer_commands() {
  return {};
}

}  // namespace kernelpad::gui

#include "commands.h"

namespace kernelpad::gui {

std::vector<Command> editor_commands() {
  return {};
}

}  // namespace kernelpad::gui

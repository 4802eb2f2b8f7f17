#include "ptx/module.h"

namespace kernelpad::ptx {

std::string Instruction::spelling() const {
  std::string text = opcode;
  for (const std::string& modifier : modifiers) {
    text += '.';
    text += modifier;
  }
  return text;
}

}  // namespace kernelpad::ptx

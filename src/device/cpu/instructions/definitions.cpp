#include "device/cpu/instructions/definitions.h"

#include <unordered_map>

namespace kernelpad::cpu {
namespace {

using Index = std::unordered_map<std::string_view, const Definition*>;

Index index_of(std::initializer_list<Definitions> tables) {
  Index index;
  for (const Definitions table : tables) {
    for (const Definition& definition : table) {
      index[definition.opcode] = &definition;
    }
  }
  return index;
}

}  // namespace

const Definition* definition_of(const ptx::Instruction& instruction) {
  static const Index for_floats = index_of({float_instructions()});
  static const Index for_others = index_of(
      {atomic_instructions(), barrier_instructions(), bit_instructions(), call_instructions(),
       compare_instructions(), branch_instructions(), convert_instructions(),
       integer_instructions(), memory_instructions(), move_instructions(), warp_instructions()});
  const std::optional<ptx::Type> type = Modifiers(instruction).take_type();
  const Index& index =
      type && type->is_float() && for_floats.contains(instruction.opcode) ? for_floats : for_others;
  const auto found = index.find(instruction.opcode);
  return found == index.end() ? nullptr : found->second;
}

}  // namespace kernelpad::cpu

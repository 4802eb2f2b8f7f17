#pragma once

#include <string>

#include "compile/signature.h"
#include "experiment/patch.h"

// How the launches in an experiment's text meet the kernels of a signature.
namespace kernelpad::gui {

// The kernel that a launch names, or null. Of several overloads, or of a template's instances
// when none is spelt alike, it is the first that takes as many arguments as the launch gives.
const KernelSignature* find_kernel(const Signature& signature, const Node* launch);

// The step from `args` to a parameter's argument: its name in a table, or else its position.
patch::Step argument_step(const Node* arguments, const KernelSignature& kernel, int position);

// Whether only the size is certain, as in PTX and cubins.
bool is_untyped(const Type& type);

// Whether the argument for this type is most likely a buffer.
bool takes_buffer(const Type& type);

// An argument that states its type, as TOML spells it; and whether `argument` is one.
std::string stated(const std::string& type, const std::string& value);
bool is_stated(const Node& argument, const Type& type);

}  // namespace kernelpad::gui

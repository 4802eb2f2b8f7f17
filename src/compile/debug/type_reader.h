#pragma once

#include "compile/debug/dwarf.h"
#include "compile/debug/type_names.h"
#include "compile/signature.h"

namespace kernelpad::compile {

// The type of a parameter, variable or member, or the one that a pointer points to. Throws Error if
// it is too deep or too large to describe.
Type type_of(const dwarf::Entry& owner, const dwarf::Information& information,
             const TypeNames& names);

}  // namespace kernelpad::compile

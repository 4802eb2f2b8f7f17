#pragma once

#include <map>
#include <string>

#include "compile/debug/dwarf.h"

namespace kernelpad::compile {

// Spells DWARF types as C++ does.
class TypeNames {
 public:
  explicit TypeNames(const dwarf::Information& information) : information_(information) {}

  // NVRTC's DWARF has no namespaces, but a kernel's mangled symbol has those of its parameters.
  void learn_namespaces(const dwarf::Entry& kernel);

  // Null stands for void.
  std::string spelling(const dwarf::Entry* type) const { return spell(type, "", true, 0); }
  std::string name(const dwarf::Entry* type) const { return spell(type, "", false, 0); }

  // The type behind typedefs, const and volatile.
  const dwarf::Entry* underlying(const dwarf::Entry* type) const;

 private:
  std::string spell(const dwarf::Entry* type, const std::string& declarator, bool as_written,
                    int depth) const;
  std::string own_name(const dwarf::Entry* type) const;

  const dwarf::Information& information_;
  std::map<const dwarf::Entry*, std::string> qualified_;
};

// The length of each of an array's dimensions, outermost first.
std::vector<uint64_t> dimensions(const dwarf::Information& information, const dwarf::Entry& array);

// Throws Error if types nest deeper than any real program's do.
void check_depth(int depth);

}  // namespace kernelpad::compile

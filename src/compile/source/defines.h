#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compile/compiler.h"

namespace kernelpad::compile {

// A job's defines, as preprocessor text.
class Defines {
 public:
  // Of two with one name, the later wins. Throws CulpritError for one that is no macro.
  explicit Defines(const std::vector<Define>& defines);

  bool contains(std::string_view name) const { return directives_.contains(name); }

  // "#define N 4", with no line end.
  const std::string& directive(std::string_view name) const {
    return directives_.find(name)->second;
  }

  // Lines that define them all, in place of any macro of the same name.
  std::string definitions() const;

  // `lines`, with the defines taken away before them and put back after.
  std::string hidden_from(const std::string& lines) const;

 private:
  std::map<std::string, std::string, std::less<>> directives_;
};

}  // namespace kernelpad::compile

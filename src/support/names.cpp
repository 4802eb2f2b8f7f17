#include "support/names.h"

#include <cstdlib>
#include <memory>
#include <string_view>

#include <cxxabi.h>

namespace kernelpad {
namespace {

void erase_all(std::string& text, std::string_view part) {
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
    text.erase(at, part.size());
  }
}

// Keeps what stands between the last space and the first parenthesis, outside angle brackets.
std::string without_signature(const std::string& declaration) {
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at < declaration.size(); ++at) {
    const char character = declaration[at];
    depth += static_cast<int>(character == '<') - static_cast<int>(character == '>');
    if (depth == 0 && character == ' ') {
      start = at + 1;
    } else if (depth == 0 && character == '(') {
      return declaration.substr(start, at - start);
    }
  }
  return declaration.substr(start);
}

}  // namespace

std::string demangled_name(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) {
    return symbol;
  }
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  if (!demangled) {
    return symbol;
  }
  std::string declaration = demangled.get();
  erase_all(declaration, "(anonymous namespace)::");
  std::string name = without_signature(declaration);
  // NVRTC puts what has internal linkage into a namespace of its own making.
  if (const size_t end = name.find("::"); name.starts_with("_INTERNAL") && end != name.npos) {
    name.erase(0, end + 2);
  }
  return name;
}

}  // namespace kernelpad

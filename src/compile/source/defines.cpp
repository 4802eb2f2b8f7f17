#include "compile/source/defines.h"

#include <fmt/format.h>

#include "compile/requests.h"
#include "compile/source/tokens.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

// Whether the directive ends with its line: no line break, open comment or final backslash.
bool stays_on_its_line(const std::string& directive) {
  const std::string text = directive + "\nend";
  return directive.find_first_of(std::string_view("\r\n\0", 3)) == std::string::npos &&
         tokenize(text).code.size() == 1;
}

}  // namespace

Defines::Defines(const std::vector<Define>& defines) {
  for (const Define& define : defines) {
    const std::string name = define.name.substr(0, define.name.find('('));
    if (!is_identifier(name) || (name != define.name && !define.name.ends_with(')'))) {
      throw CulpritError(define.name, fmt::format("'{}' cannot be a macro's name", define.name));
    }
    directives_[name] = fmt::format("#define {} {}", define.name, define.value);
    if (!stays_on_its_line(directives_[name])) {
      throw CulpritError(define.name,
                         fmt::format("the value of the define {} must end on its line", name));
    }
  }
}

std::string Defines::definitions() const {
  std::string text;
  for (const auto& [name, directive] : directives_) {
    text += fmt::format("#undef {}\n{}\n", name, directive);
  }
  return text;
}

// NVRTC has no #pragma push_macro. The source cannot change a define's value, though, so it is
// enough to remember whether the source has undefined it.
std::string Defines::hidden_from(const std::string& lines) const {
  std::string before;
  std::string after;
  for (const auto& [name, directive] : directives_) {
    before += fmt::format("#ifdef {0}\n#undef {0}\n#define __kernelpad_hid_{0}\n#endif\n", name);
    after += fmt::format(
        "#ifdef __kernelpad_hid_{0}\n#undef __kernelpad_hid_{0}\n#undef {0}\n{1}\n#endif\n", name,
        directive);
  }
  return before + lines + after;
}

}  // namespace kernelpad::compile

#include "ptx/parser.h"

#include <charconv>

#include <fmt/format.h>

#include "ptx/body.h"
#include "ptx/constants.h"

namespace kernelpad::ptx {
namespace {

using Kind = Operand::Kind;

// The first run of digits in `text`, or 0.
int first_number(std::string_view text) {
  int number = 0;
  const size_t start = std::min(text.find_first_of("0123456789"), text.size());
  std::from_chars(text.data() + start, text.data() + text.size(), number);
  return number;
}

std::vector<Variable> variables_of(const std::vector<Declaration>& declarations) {
  std::vector<Variable> variables;
  variables.reserve(declarations.size());
  for (const Declaration& declaration : declarations) {
    variables.push_back(declaration.variable);
  }
  return variables;
}

class ModuleParser {
 public:
  ModuleParser(std::string_view text, const std::string& file)
      : lexer_(text, file), module_{.file = file} {}

  Module parse() {
    parse_version();
    parse_target();
    while (!lexer_.at(TokenKind::end)) {
      parse_directive();
    }
    return std::move(module_);
  }

 private:
  void parse_version() {
    if (!lexer_.accept_directive("version")) {
      lexer_.fail_expecting(".version");
    }
    const std::string_view version = lexer_.peek().text;
    const size_t dot = version.find('.');
    if (!lexer_.at(TokenKind::number) || dot > 2 || version.size() > 5) {
      lexer_.fail_expecting("a version such as 9.0");
    }
    module_.version = 10 * first_number(version) + first_number(version.substr(dot));
    lexer_.next();
  }

  void parse_target() {
    if (!lexer_.accept_directive("target")) {
      lexer_.fail_expecting(".target");
    }
    do {
      const std::string_view target = lexer_.expect(TokenKind::name, "a target such as sm_90");
      if (target.starts_with("sm_") || target.starts_with("compute_")) {
        module_.architecture = first_number(target);
      }
    } while (lexer_.accept(","));
    if (module_.architecture == 0) {
      lexer_.fail(".target names no architecture, such as sm_90");
    }
  }

  void parse_directive() {
    if (lexer_.accept_directive("address_size")) {
      module_.address_bits = parse_count(lexer_, 64);
    } else if (lexer_.accept_directive("file")) {
      parse_file(lexer_, module_);
    } else if (lexer_.accept_directive("pragma")) {
      skip_pragma(lexer_);
    } else if (lexer_.accept_directive("section")) {
      lexer_.next();
      lexer_.skip_braces();
    } else if (lexer_.accept_directive("alias")) {
      parse_alias();
    } else if (!lexer_.accept(";")) {
      parse_definition();
    }
  }

  Operand parse_function_name() {
    const auto found = names_.find(lexer_.peek().text);
    if (found == names_.end() || found->second.kind != Kind::function) {
      lexer_.fail_expecting("a declared function");
    }
    lexer_.next();
    return found->second;
  }

  void parse_alias() {
    Function& alias = module_.functions[parse_function_name().index];
    lexer_.expect(",");
    Function original = module_.functions[parse_function_name().index];
    lexer_.expect(";");
    original.name = alias.name;
    alias = std::move(original);
  }

  void parse_definition() {
    const bool external = lexer_.accept_directive("extern");
    for (const std::string_view linkage : {"visible", "weak", "common"}) {
      lexer_.accept_directive(linkage);
    }
    if (lexer_.accept_directive("entry")) {
      parse_function(true);
    } else if (lexer_.accept_directive("func")) {
      parse_function(false);
    } else if (std::optional<Declaration> qualifiers = parse_qualifiers(lexer_)) {
      qualifiers->variable.external = external;
      do {
        parse_variable(parse_declarator(lexer_, *qualifiers));
      } while (lexer_.accept(","));
      lexer_.expect(";");
    } else {
      lexer_.fail_expecting("a kernel, a function or a variable");
    }
  }

  // The index of `name` among `items`, which gain one if it is new.
  template <typename Item>
  uint32_t index_for(std::string_view name, Kind kind, std::vector<Item>& items) {
    const auto [found, added] =
        names_.emplace(name, Operand{.kind = kind, .index = static_cast<uint32_t>(items.size())});
    if (added) {
      items.emplace_back();
    } else if (found->second.kind != kind) {
      lexer_.fail(fmt::format("'{}' is both a variable and a function", name));
    }
    return found->second.index;
  }

  void parse_variable(const Declaration& declaration) {
    const Space space = declaration.variable.space;
    if (space != Space::global && space != Space::constant && space != Space::shared) {
      lexer_.fail("a variable outside a function must be .global, .const or .shared");
    }
    Variable& variable =
        module_.variables[index_for(declaration.name, Kind::module_variable, module_.variables)];
    if (variable.name.empty() || variable.external) {
      variable = declaration.variable;
    } else if (!declaration.variable.external) {
      lexer_.fail(fmt::format("'{}' is defined twice", declaration.name));
    }
    if (!declaration.variable.external && lexer_.accept("=")) {
      parse_initialiser(lexer_, declaration, names_, variable);
    }
  }

  void parse_function(bool entry) {
    Function function = {.entry = entry, .line = lexer_.peek().line};
    Signature signature;
    if (!entry) {
      signature.results = parse_parameters(lexer_);
    }
    const std::string_view name = lexer_.expect(TokenKind::name, "a function's name");
    signature.parameters = parse_parameters(lexer_);
    function.name = name;
    function.results = variables_of(signature.results);
    function.parameters = variables_of(signature.parameters);
    while (lexer_.at(TokenKind::directive) && parse_attribute(function)) {
    }
    const uint32_t index = index_for(name, Kind::function, module_.functions);
    function.defined = !lexer_.accept(";");
    if (function.defined && module_.functions[index].defined) {
      lexer_.fail(fmt::format("'{}' is defined twice", name), function.line);
    }
    if (function.defined) {
      parse_body(lexer_, module_, names_, signature, function);
    }
    if (!module_.functions[index].defined) {
      module_.functions[index] = std::move(function);
    }
  }

  std::array<uint32_t, 3> parse_sizes() {
    std::array<uint32_t, 3> sizes = {1, 1, 1};
    size_t axis = 0;
    do {
      sizes[axis++] = parse_count(lexer_, UINT16_MAX);
    } while (axis < sizes.size() && lexer_.accept(","));
    return sizes;
  }

  bool parse_attribute(Function& function) {
    if (lexer_.accept_directive("maxntid")) {
      function.most_threads = parse_sizes();
    } else if (lexer_.accept_directive("reqntid")) {
      function.required_threads = parse_sizes();
    } else if (lexer_.accept_directive("reqnctapercluster")) {
      parse_sizes();
      function.uses_clusters = true;
    } else if (lexer_.accept_directive("explicitcluster") ||
               lexer_.accept_directive("blocksareclusters")) {
      function.uses_clusters = true;
    } else if (lexer_.accept_directive("pragma")) {
      skip_pragma(lexer_);
    } else {
      return lexer_.accept_directive("noreturn") || skip_tuning();
    }
    return true;
  }

  bool skip_tuning() {
    for (const std::string_view hint : {"minnctapersm", "maxnctapersm", "maxnreg", "maxclusterrank",
                                        "abi_preserve", "abi_preserve_control"}) {
      if (lexer_.accept_directive(hint)) {
        parse_count(lexer_);
        return true;
      }
    }
    return false;
  }

  Lexer lexer_;
  Module module_;
  Names names_;
};

}  // namespace

Module parse(std::string_view text, const std::string& file) {
  return ModuleParser(text, file).parse();
}

}  // namespace kernelpad::ptx

#include "ptx/body.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "ptx/constants.h"
#include "ptx/scopes.h"
#include "ptx/vocabulary.h"
#include "support/text.h"

namespace kernelpad::ptx {
namespace {

using Kind = Operand::Kind;

constexpr size_t deepest_scope = 256;
constexpr int deepest_operand = 4;

template <typename Item>
Operand append(std::vector<Item>& items, Item item, Kind kind) {
  items.push_back(std::move(item));
  return {.kind = kind, .index = static_cast<uint32_t>(items.size() - 1)};
}

class BodyParser {
 public:
  BodyParser(Lexer& lexer, Module& module, const Names& module_names, Function& function)
      : lexer_(lexer),
        module_(module),
        module_names_(module_names),
        function_(function),
        scopes_(module_names, function) {}

  void parse(const Signature& signature) {
    declare_parameters(signature.results, function_.results, Kind::result);
    declare_parameters(signature.parameters, function_.parameters, Kind::parameter);
    do {
      parse_statement();
    } while (scopes_.depth() > 0);
    for (Instruction& instruction : function_.instructions) {
      resolve_labels(instruction.operands);
    }
    for (Label& label : function_.labels) {
      resolve_labels(label.targets);
    }
  }

 private:
  // Until the body ends, a label operand's index is that of its entry in `uses_`.
  struct LabelUse {
    Token name;
    size_t scope = 0;
  };

  void check_new(bool is_new, std::string_view name) const {
    if (!is_new) {
      lexer_.fail(fmt::format("'{}' is declared twice", name));
    }
  }

  void declare_parameters(const std::vector<Declaration>& declarations,
                          std::vector<Variable>& variables, Kind kind) {
    for (uint32_t index = 0; index < declarations.size(); ++index) {
      const Declaration& declaration = declarations[index];
      if (declaration.variable.space != Space::reg) {
        check_new(scopes_.declare(declaration.name, {.kind = kind, .index = index}),
                  declaration.name);
        continue;
      }
      const Operand added = append(
          function_.registers, {declaration.variable.name, declaration.variable.type}, Kind::reg);
      check_new(scopes_.declare(declaration.name, added), declaration.name);
      variables[index].register_index = added.index;
    }
  }

  void parse_statement() {
    if (lexer_.accept("{")) {
      scopes_.open();
      if (scopes_.depth() > deepest_scope) {
        lexer_.fail("these braces are nested too deeply");
      }
    } else if (lexer_.accept("}")) {
      scopes_.close();
    } else if (lexer_.accept_directive("loc")) {
      parse_position();
    } else if (lexer_.accept_directive("pragma")) {
      skip_pragma(lexer_);
    } else if (lexer_.accept_directive("file")) {
      parse_file(lexer_, module_);
    } else if (const std::optional<Declaration> qualifiers = parse_qualifiers(lexer_)) {
      do {
        declare(parse_declarator(lexer_, *qualifiers));
      } while (lexer_.accept(","));
      lexer_.expect(";");
    } else if (!lexer_.accept(";")) {
      parse_instruction_or_label();
    }
  }

  void declare(const Declaration& declaration) {
    const Space space = declaration.variable.space;
    if (space == Space::reg) {
      check_new(scopes_.declare_registers(declaration), declaration.name);
      return;
    }
    const bool in_frame = space == Space::local || space == Space::parameter;
    std::vector<Variable>& variables = in_frame ? function_.variables : module_.variables;
    const Operand meaning = append(variables, declaration.variable,
                                   in_frame ? Kind::frame_variable : Kind::module_variable);
    check_new(scopes_.declare(declaration.name, meaning), declaration.name);
    if (lexer_.accept("=")) {
      parse_initialiser(lexer_, declaration, module_names_, variables.back());
    }
  }

  std::array<int, 3> parse_place() {
    std::array<int, 3> place = {};
    for (int& number : place) {
      number = parse_count(lexer_);
    }
    return place;
  }

  int add_position(const std::array<int, 3>& place, int inlined_at) {
    module_.positions.push_back({place[0], place[1], place[2], inlined_at});
    return latest_[place] = static_cast<int>(module_.positions.size() - 1);
  }

  // `inlined_at` names the latest .loc of that place, which carries the chain on.
  void parse_position() {
    const std::array<int, 3> place = parse_place();
    int inlined_at = -1;
    while (lexer_.accept(",")) {
      if (lexer_.expect(TokenKind::name, "function_name or inlined_at") == "inlined_at") {
        const std::array<int, 3> caller = parse_place();
        inlined_at = latest_.contains(caller) ? latest_[caller] : add_position(caller, -1);
      } else {
        lexer_.next();
        parse_offset(lexer_);
      }
    }
    const int added = add_position(place, inlined_at);
    if (place[1] != 0) {  // line 0 marks code that belongs to no one line
      position_ = added;
    }
  }

  void parse_label(std::string_view name) {
    Label label = {.name = std::string(name)};
    if (lexer_.accept_directive("callprototype")) {
      while (!lexer_.accept(";") && !lexer_.at(TokenKind::end)) {
        lexer_.next();
      }
    } else if (lexer_.accept_directive("branchtargets") || lexer_.accept_directive("calltargets")) {
      label.targets = parse_operands(";", 0, false);
    } else {
      label.instruction = function_.instructions.size();
    }
    check_new(scopes_.declare(name, append(function_.labels, std::move(label), Kind::label)), name);
  }

  void parse_instruction_or_label() {
    Instruction instruction = {.line = lexer_.peek().line, .position = position_};
    if (lexer_.accept("@")) {
      instruction.guard = parse_name();
      if (instruction.guard->kind != Kind::reg ||
          function_.registers[instruction.guard->index].type.kind != TypeKind::predicate) {
        lexer_.fail("a guard must be a declared .pred register", instruction.line);
      }
    }
    const std::string_view name = lexer_.expect(TokenKind::name, "an instruction or '}'");
    if (!instruction.guard && lexer_.accept(":")) {
      parse_label(name);
      return;
    }
    instruction.opcode = name;
    const std::optional<OperandCount> count = operand_count(name);
    if (!count && !lexer_.at(TokenKind::end)) {
      lexer_.fail(fmt::format("PTX has no instruction '{}'{}", name, suggestion(name, opcodes())),
                  instruction.line);
    }
    while (lexer_.at(TokenKind::directive)) {
      instruction.modifiers.emplace_back(lexer_.next().text);
    }
    instruction.operands = parse_operands(";", 0, name == "call");
    const size_t given = instruction.operands.size();
    if (given < count->least || given > count->most) {
      lexer_.fail(
          fmt::format("'{}' cannot take {}", instruction.spelling(), counted(given, "operand")),
          instruction.line);
    }
    function_.instructions.push_back(std::move(instruction));
  }

  std::vector<Operand> parse_operands(std::string_view closing, int depth, bool in_call) {
    if (depth > deepest_operand) {
      lexer_.fail("this operand is nested too deeply");
    }
    std::vector<Operand> operands;
    while (!lexer_.at(closing) && (operands.empty() || lexer_.accept(","))) {
      Operand operand = parse_operand(depth, in_call);
      if (lexer_.accept("|")) {
        operand = {.kind = Kind::pair, .parts = {operand, parse_name()}};
      }
      operands.push_back(std::move(operand));
    }
    lexer_.expect(closing);
    return operands;
  }

  Operand parse_operand(int depth, bool in_call) {
    if (lexer_.accept("{")) {
      return {.kind = Kind::vector, .parts = parse_operands("}", depth + 1, false)};
    }
    if (in_call && lexer_.accept("(")) {
      return {.kind = Kind::list, .parts = parse_operands(")", depth + 1, false)};
    }
    if (lexer_.accept("[")) {
      if (lexer_.at("]")) {
        lexer_.fail_expecting("an address");
      }
      Operand address = {.kind = Kind::address, .parts = parse_operands("]", depth + 1, false)};
      if (address.parts[0].kind != Kind::integer) {
        address.value = std::exchange(address.parts[0].value, 0);
      }
      return address;
    }
    if (at_constant(lexer_)) {
      return parse_constant(lexer_);
    }
    Operand operand = parse_name();
    if (operand.kind == Kind::module_variable && lexer_.accept("[")) {
      operand.value = parse_count(lexer_) * module_.variables[operand.index].type.bytes;
      lexer_.expect("]");
    } else {
      operand.value = parse_offset(lexer_);
    }
    return operand;
  }

  Operand parse_name() {
    const bool negated = lexer_.accept("!");
    const Token name = lexer_.peek();
    lexer_.expect(TokenKind::name, "an operand");
    Operand operand = meaning_of(name);
    if (lexer_.at(TokenKind::directive)) {
      operand = select(std::move(operand), lexer_.next().text);
    }
    operand.negated = negated;
    return operand;
  }

  Operand meaning_of(const Token& name) {
    if (name.text == "_") {
      return {.kind = Kind::sink};
    }
    const std::optional<Operand> found = scopes_.find(name.text, scopes_.current());
    if (found && found->kind != Kind::label) {
      return *found;
    }
    if (is_special_register(name.text)) {
      return {.kind = Kind::special, .name = std::string(name.text)};
    }
    return append(uses_, {name, scopes_.current()}, Kind::label);
  }

  Operand select(Operand operand, std::string_view selector) const {
    if (operand.kind != Kind::vector) {
      operand.name += operand.kind == Kind::special ? "." : "";
      operand.name += selector;
      return operand;
    }
    const size_t part =
        std::min(std::string_view("xyzw").find(selector), std::string_view("rgba").find(selector));
    if (selector.size() != 1 || part >= operand.parts.size()) {
      lexer_.fail(fmt::format("this vector has no '.{}'", selector));
    }
    return operand.parts[part];
  }

  void resolve_labels(std::vector<Operand>& operands) {
    for (Operand& operand : operands) {
      resolve_labels(operand.parts);
      if (operand.kind != Kind::label) {
        continue;
      }
      const LabelUse& use = uses_[operand.index];
      const std::optional<Operand> found = scopes_.find(use.name.text, use.scope);
      if (!found || found->kind != Kind::label) {
        lexer_.fail(
            fmt::format("'{}' is not a declared register, variable or label", use.name.text),
            use.name.line);
      }
      operand.index = found->index;
    }
  }

  Lexer& lexer_;
  Module& module_;
  const Names& module_names_;
  Function& function_;
  Scopes scopes_;
  std::vector<LabelUse> uses_;
  std::map<std::array<int, 3>, int> latest_;
  int position_ = -1;
};

}  // namespace

void parse_body(Lexer& lexer, Module& module, const Names& module_names, const Signature& signature,
                Function& function) {
  if (!lexer.at("{")) {
    lexer.fail_expecting("'{' or ';'");
  }
  BodyParser(lexer, module, module_names, function).parse(signature);
}

}  // namespace kernelpad::ptx

#include "ptx/declarations.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "ptx/constants.h"
#include "support/text.h"

namespace kernelpad::ptx {
namespace {

constexpr uint64_t largest_variable = uint64_t{1} << 40;
constexpr uint64_t largest_initialiser = uint64_t{1} << 30;
constexpr size_t most_dimensions = 16;

uint32_t parse_alignment(Lexer& lexer) {
  const uint64_t alignment = parse_count(lexer, 1 << 20);
  if (!std::has_single_bit(alignment)) {
    lexer.fail("an alignment must be a power of two");
  }
  return alignment;
}

void skip_through(Lexer& lexer, std::string_view closing) {
  while (!lexer.at(closing) && !lexer.at(TokenKind::end)) {
    lexer.next();
  }
  lexer.expect(closing);
}

// ".ptr .global .align 16" describes what a parameter points to, which changes nothing.
void skip_pointer_attributes(Lexer& lexer) {
  if (lexer.at(TokenKind::directive) && space_named(lexer.peek().text)) {
    lexer.next();
  }
  if (lexer.accept_directive("align")) {
    parse_alignment(lexer);
  }
}

struct Initialiser {
  Lexer& lexer;
  const Names& names;
  Variable& variable;
  std::vector<uint64_t> dimensions;

  // Returns the bytes that the list covers, with its last item taken as whole.
  uint64_t parse_list(size_t level, uint64_t start) {
    if (level == dimensions.size()) {
      parse_element(start);
      return variable.type.bytes;
    }
    uint64_t stride = variable.type.bytes;
    for (size_t inner = level + 1; inner < dimensions.size(); ++inner) {
      stride *= dimensions[inner];
    }
    lexer.expect("{");
    uint64_t count = 0;
    while (!lexer.at("}") && (count == 0 || lexer.accept(","))) {
      if (count == dimensions[level] && (count > 0 || level > 0)) {
        lexer.fail(fmt::format("'{}' has more initial values than elements", variable.name));
      }
      parse_list(level + 1, start + count++ * stride);
    }
    lexer.expect("}");
    return count * stride;
  }

  void parse_element(uint64_t offset) {
    const uint32_t bytes = variable.type.bytes;
    if (offset > largest_initialiser) {
      lexer.fail(
          fmt::format("an initialiser may cover at most {}", byte_size(largest_initialiser)));
    }
    variable.initial.resize(offset + bytes);
    if (!at_constant(lexer)) {
      parse_address({.offset = offset, .bytes = std::min(bytes, 8U)});
      return;
    }
    const Operand constant = parse_constant(lexer);
    std::optional<uint64_t> bits = constant_bits(constant, variable.type);
    if (!bits) {
      lexer.fail(fmt::format("this value cannot be a .{}", name_of(variable.type)));
    }
    if (lexer.accept("(")) {  // 0xFF00(x) is the second byte of x
      const uint32_t shift = std::countr_zero(*bits) % 64;
      bits = 0;
      if (at_constant(lexer)) {
        bits = (parse_integer(lexer) >> shift) & 0xFF;
      } else {
        parse_address({.offset = offset, .bytes = 1, .shift = shift});
      }
      lexer.expect(")");
    }
    std::memcpy(&variable.initial[offset], &*bits, std::min(bytes, 8U));
  }

  void parse_address(Relocation relocation) {
    std::string_view name = lexer.expect(TokenKind::name, "an initial value");
    if (name == "generic" && lexer.accept("(")) {
      name = lexer.expect(TokenKind::name, "a variable");
      lexer.expect(")");
    }
    const auto found = names.find(name);
    if (found == names.end()) {
      lexer.fail(fmt::format("'{}' is not declared", name));
    }
    relocation.function = found->second.kind == Operand::Kind::function;
    relocation.index = found->second.index;
    relocation.addend = parse_offset(lexer);
    variable.relocations.push_back(relocation);
  }
};

// File names have C's escapes, with bytes outside ASCII in octal.
std::string unescaped(std::string_view text) {
  std::string plain;
  const auto octal_at = [&](size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '7';
  };
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\') {
      plain += text[at];
    } else if (octal_at(at + 1) && octal_at(at + 2) && octal_at(at + 3)) {
      plain += static_cast<char>(std::stoi(std::string(text.substr(at + 1, 3)), nullptr, 8));
      at += 3;
    } else {
      plain += text[++at];
    }
  }
  return plain;
}

}  // namespace

std::optional<Declaration> parse_qualifiers(Lexer& lexer) {
  const std::optional<Space> space = space_named(lexer.peek().text);
  if (!lexer.at(TokenKind::directive) || !space) {
    return std::nullopt;
  }
  Declaration declaration;
  Variable& variable = declaration.variable;
  variable.space = *space;
  variable.line = lexer.next().line;
  std::optional<Type> type;
  while (lexer.at(TokenKind::directive)) {
    if (lexer.accept_directive("align")) {
      variable.alignment = parse_alignment(lexer);
    } else if (lexer.accept_directive("attribute")) {
      skip_through(lexer, ")");
      lexer.accept(")");
    } else if (lexer.accept_directive("ptr")) {
      skip_pointer_attributes(lexer);
    } else if (lexer.accept_directive("v2")) {
      declaration.width = 2;
    } else if (lexer.accept_directive("v4")) {
      declaration.width = 4;
    } else if (!type && type_named(lexer.peek().text)) {
      type = type_named(lexer.next().text);
    } else {
      break;
    }
  }
  if (!type) {
    lexer.fail_expecting("a type");
  }
  variable.type = *type;
  variable.bytes = type->bytes * declaration.width;
  variable.alignment = std::max<uint32_t>(variable.alignment, variable.bytes);
  return declaration;
}

Declaration parse_declarator(Lexer& lexer, const Declaration& qualifiers) {
  Declaration declaration = qualifiers;
  Variable& variable = declaration.variable;
  declaration.name = lexer.expect(TokenKind::name, "a name");
  variable.name = declaration.name;
  if (variable.space == Space::reg) {
    if (lexer.accept("<")) {
      declaration.numbered = parse_count(lexer);
      lexer.expect(">");
    }
    return declaration;
  }
  uint64_t known_bytes = variable.bytes;
  while (declaration.dimensions.size() < most_dimensions && lexer.accept("[")) {
    const uint64_t size = lexer.at("]") ? 0 : parse_integer(lexer);
    if (size > largest_variable / known_bytes) {
      lexer.fail(fmt::format("'{}' is larger than {}", variable.name, byte_size(largest_variable)));
    }
    lexer.expect("]");
    declaration.dimensions.push_back(size);
    known_bytes *= std::max<uint64_t>(size, 1);
    variable.array = true;
    variable.bytes *= size;
  }
  return declaration;
}

void parse_initialiser(Lexer& lexer, const Declaration& declaration, const Names& names,
                       Variable& variable) {
  if (variable.space != Space::global && variable.space != Space::constant) {
    lexer.fail("only .global and .const variables can have initial values");
  }
  if (variable.type.kind == TypeKind::opaque) {
    lexer.skip_braces();
    return;
  }
  Initialiser initialiser{lexer, names, variable, declaration.dimensions};
  if (declaration.width > 1) {
    initialiser.dimensions.push_back(declaration.width);
  }
  variable.bytes = std::max(variable.bytes, initialiser.parse_list(0, 0));
}

std::vector<Declaration> parse_parameters(Lexer& lexer) {
  std::vector<Declaration> parameters;
  if (!lexer.accept("(") || lexer.accept(")")) {
    return parameters;
  }
  do {
    const std::optional<Declaration> qualifiers = parse_qualifiers(lexer);
    if (!qualifiers || (qualifiers->variable.space != Space::parameter &&
                        qualifiers->variable.space != Space::reg)) {
      lexer.fail_expecting(".param");
    }
    parameters.push_back(parse_declarator(lexer, *qualifiers));
  } while (lexer.accept(","));
  lexer.expect(")");
  return parameters;
}

void skip_pragma(Lexer& lexer) {
  do {
    lexer.expect(TokenKind::string, "a string");
  } while (lexer.accept(","));
  lexer.expect(";");
}

void parse_file(Lexer& lexer, Module& module) {
  const int number = parse_count(lexer);
  module.files[number] = unescaped(lexer.expect(TokenKind::string, "a file name"));
  while (lexer.accept(",")) {  // its time and size
    parse_count(lexer, UINT64_MAX);
  }
}

}  // namespace kernelpad::ptx

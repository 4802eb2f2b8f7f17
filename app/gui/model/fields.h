#pragma once

#include <string>

#include "experiment/node.h"

// Between an experiment's values and the text in the form's fields.
namespace kernelpad::gui {

enum class FieldKind {
  text,        // always a string: a kernel, a type, a buffer
  expression,  // a number, a boolean, a [list], a { table } or an expression
  sizes,       // expressions with commas between them: a grid, a shape
};

// A value as a field shows it. Numbers keep the digits that they have in `toml`.
std::string field_text(const Node* node, const std::string& toml, FieldKind kind);

// What was typed, as a TOML value.
std::string field_value(const std::string& typed, FieldKind kind);

// The buffer that an argument starts with: "x" for "x + 16".
std::string buffer_in(const Node& argument);

// A value as TOML spells it inline.
std::string spelling(const Node& node, const std::string& toml);

}  // namespace kernelpad::gui

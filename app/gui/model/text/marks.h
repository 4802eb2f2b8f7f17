#pragma once

#include <string>
#include <vector>

#include "model/text/content.h"
#include "support/error.h"

// Problems, tied to the text that they are about.
namespace kernelpad::gui::editing {

struct Mark {
  Range range;
  Severity severity = Severity::error;
  std::string message;
};

// The nearest place in the text. With no column, that is where the line's indentation ends.
size_t offset_of(const Content& content, const Location& where);

// Covers the word or string at the problem's column or, with no column, all of its line's code.
Mark mark_of(const Content& content, const Diagnostic& problem);

// A mark goes when all of its text does.
void follow(std::vector<Mark>& marks, const Change& change);

}  // namespace kernelpad::gui::editing

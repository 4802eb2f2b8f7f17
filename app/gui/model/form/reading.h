#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiment/patch.h"
#include "model/form/coverage.h"

namespace kernelpad::gui {

struct FieldProblem {
  patch::Path path;
  std::string message;
  Severity severity = Severity::error;
};

// What can be told from an experiment's text without compiling it. It is worked out once for each
// text, so that a frame only looks things up.
struct Reading {
  // What each size expression comes to, where that is not what is written: "4,096", "16 × 16".
  std::map<patch::Path, std::string> values;
  std::vector<FieldProblem> problems;
  // Why an argument is no number. That is a problem only if its parameter takes one.
  std::map<patch::Path, std::string> not_numbers;
  std::map<patch::Path, Coverage> coverage;  // by launch
  std::map<std::string, Sizes> shapes;       // by buffer
};

// `root` is `text`, parsed under a file name.
Reading read_form(const Node& root, const std::string& text);

// The value that an error at a place in the text is about. Without a column, that is the line's
// outermost value, or its member if the message starts with that one's 'key'.
patch::Path blamed_path(const Node& root, const Location& where, std::string_view message);

// "250 × 300"
std::string sizes_text(const Sizes& sizes);

}  // namespace kernelpad::gui

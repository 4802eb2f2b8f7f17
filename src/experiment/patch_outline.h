#pragma once

#include <string>
#include <vector>

#include "experiment/patch.h"

// Where the keys, commas and headers of a TOML text are, which the parser does not tell.
namespace kernelpad::patch {

struct Place {
  enum class Form { header, pair, item };

  Form form = Form::header;
  Path path;
  size_t parent = 0;  // the header, inline table or list that it is written in
  size_t begin = 0;
  size_t value = 0;  // where a pair's or an item's value begins
  size_t end = 0;
  size_t comma = std::string::npos;  // the one that follows it
};

// The places in the order of the text, after an empty header that stands for the root table.
// Throws Error if the text is not valid TOML.
std::vector<Place> outline(const std::string& text);

}  // namespace kernelpad::patch

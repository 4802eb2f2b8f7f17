#pragma once

#include <map>
#include <string>
#include <vector>

#include "experiment/patch.h"

// Where the keys, commas and headers of a TOML text are, which the parser does not tell.
namespace kernelpad::patch {

struct Span {
  size_t begin = 0;
  size_t end = 0;
};

struct Place {
  enum class Form { header, pair, item };

  Form form = Form::header;
  Path path;
  size_t parent = 0;  // the header, inline table or list that it is written in
  size_t begin = 0;
  size_t value = 0;  // where a pair's or an item's value begins
  size_t end = 0;
  size_t comma = std::string::npos;  // the one that follows it
  std::map<size_t, Span> keys;       // those written here, by their position in the path
  std::vector<Span> comments;        // between the members of its value, at any depth
};

// The places in the order of the text, after an empty header that stands for the root table.
// Throws Error if the text is not valid TOML.
std::vector<Place> outline(const std::string& text);

// Where the line that holds `at` begins, and where the next one does.
size_t line_begin(const std::string& text, size_t at);
size_t next_line(const std::string& text, size_t at);

}  // namespace kernelpad::patch

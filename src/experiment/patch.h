#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "experiment/node.h"

// Edits TOML text in place, however it is spelt: [tables], dotted keys or inline tables. Bytes
// outside the edited value stay as they were, and new lines end as the file's first line does.
// An edit throws Error if the text is not valid TOML, or if the result would not be.
namespace kernelpad::patch {

// A table's key or a list's index.
struct Step {
  Step(std::string name) : key(std::move(name)) {}
  Step(const char* name) : key(name) {}
  Step(int position) : index(position) {}

  bool is_index() const { return index >= 0; }
  auto operator<=>(const Step&) const = default;

  std::string key;
  int index = -1;
};

// {"launch", 0, "args", 2}
using Path = std::vector<Step>;

Path operator/(Path path, Step step);

// Whether `path` is `outer` or leads through it.
bool is_within(const Path& path, const Path& outer);

// The step from a list or a table to one of its children.
Step step_to(const Node& holder, const Node& child);

// The value at `path`, or null.
const Node* find(const Node& root, const Path& path);

// The edits take values as TOML spells them. These functions give that spelling.
using Members = std::vector<std::pair<std::string, std::string>>;
std::string key_of(const std::string& key);
std::string string_of(std::string_view text);
// In the quotes that the string `old` is spelt with, if they can hold the text.
std::string string_like(std::string_view text, std::string_view old);
// Text that is already a TOML number or boolean keeps its digits; anything else becomes a string.
std::string scalar_of(std::string_view text);
std::string list_of(const std::vector<std::string>& values);
std::string table_of(const Members& members);

// Replaces or adds a value, and the tables on the way to it. An index may be one past a list's end.
// Comments inside the old value move to the lines above it.
std::string set(const std::string& text, const Path& path, const std::string& value);

// Removes a value or a whole table, if it is there. The comments in and around it stay.
std::string remove(const std::string& text, const Path& path);

// Adds a [[name]] table after the others of that name.
std::string append_table(const std::string& text, const std::string& name, const Members& members);

// Gives the value at `path` another key, wherever that key is written.
std::string rename(const std::string& text, const Path& path, const std::string& key);

// Exchanges a list's item with the next. A [[table]] takes the comments in and right above it.
std::string swap_with_next(const std::string& text, const Path& path);

}  // namespace kernelpad::patch

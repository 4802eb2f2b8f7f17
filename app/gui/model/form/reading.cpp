#include "model/form/reading.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "experiment/scope.h"
#include "model/fields.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

std::span<const Node> children_of(const Node* node) {
  return node != nullptr ? std::span(node->children) : std::span<const Node>();
}

std::string number_text(Number number) {
  const int64_t* whole = std::get_if<int64_t>(&number);
  return whole != nullptr ? grouped(*whole) : fmt::format("{:.7g}", real_of(number));
}

Scope scope_of(const Node& root) {
  Experiment experiment;
  std::ranges::copy(children_of(root.find("vars")), std::back_inserter(experiment.vars));
  std::ranges::copy(children_of(root.find("defines")), std::back_inserter(experiment.defines));
  return Scope(experiment);
}

void note(Reading& reading, const Node& root, const Error& error) {
  FieldProblem problem = {blamed_path(root, error.where(), error.what()), error.what()};
  if (std::ranges::count(reading.problems, problem.path, &FieldProblem::path) == 0) {
    reading.problems.push_back(std::move(problem));
  }
}

// Evaluates each size by itself, so that one mistake does not hide the other values.
class Evaluator {
 public:
  Evaluator(const Node& root, Reading& reading)
      : root_(root), scope_(scope_of(root)), reading_(reading) {}

  void read_all() {
    for (const char* section : {"vars", "defines"}) {
      for (const Node& name : children_of(root_.find(section))) {
        if (const std::optional<Number> value = scope_.find(name.key)) {
          record({section, name.key}, name, number_text(*value));
        }
      }
    }
    for (const Node& buffer : children_of(root_.find("buffers"))) {
      const std::string what = fmt::format("the shape of '{}'", buffer.key);
      if (const auto shape = read_sizes({"buffers", buffer.key, "shape"}, what, 1, INT64_MAX)) {
        reading_.shapes[buffer.key] = *shape;
      }
    }
    for (const char* section : {"launch", "reference"}) {
      for (int index = 0; index < std::ssize(children_of(root_.find(section))); ++index) {
        read_launch({section, index});
      }
    }
  }

 private:
  void record(const Path& path, const Node& node, const std::string& value) {
    const auto is_computed = [](const Node& part) { return part.kind == Node::Kind::string; };
    if (node.string != value &&
        (is_computed(node) || std::ranges::any_of(node.children, is_computed))) {
      reading_.values[path] = value;
    }
  }

  std::optional<Sizes> read_sizes(const Path& path, const std::string& what, int64_t least,
                                  int64_t most = INT32_MAX) {
    const Node* node = patch::find(root_, path);
    if (node == nullptr) {
      return std::nullopt;
    }
    Sizes sizes;
    try {
      for (const Node& size : node->children.empty() ? std::span(node, 1) : children_of(node)) {
        sizes.push_back(scope_.integer(size, what, least, most));
      }
    } catch (const Error& error) {
      note(reading_, root_, error);
      return std::nullopt;
    }
    record(path, *node, sizes_text(sizes));
    return volume(sizes) > 0 ? std::optional(sizes) : std::nullopt;
  }

  void read_launch(const Path& path) {
    const std::optional<Sizes> grid = read_sizes(path / "grid", "'grid'", 1);
    const std::optional<Sizes> block = read_sizes(path / "block", "'block'", 1);
    read_sizes(path / "shared", "'shared'", 0);
    read_sizes(path / "repeat", "'repeat'", 1);
    std::vector<Operand> operands;
    if (const Node* arguments = patch::find(root_, path / "args")) {
      read_argument(path / "args", *arguments, operands);
    }
    if (grid && block) {
      reading_.coverage[path] = coverage_of(*grid, *block, operands);
    }
  }

  void read_argument(const Path& path, const Node& node, std::vector<Operand>& operands) {
    for (const Node& child : node.children) {
      read_argument(path / patch::step_to(node, child), child, operands);
    }
    // An unsigned argument may be past the range of size expressions.
    if (node.kind != Node::Kind::string || parse_unsigned(trimmed(node.string))) {
      return;
    }
    const std::string buffer = buffer_in(node);
    if (const auto shape = reading_.shapes.find(buffer); shape != reading_.shapes.end()) {
      operands.push_back({buffer, shape->second, is_result(buffer)});
    }
    try {
      record(path, node, number_text(scope_.evaluate(node, "the argument")));
    } catch (const Error& error) {
      reading_.not_numbers[path] = error.what();
    }
  }

  bool is_result(const std::string& buffer) const {
    const auto reads_it = [&](const Node& check) {
      return check.find("buffer") != nullptr && check.find("buffer")->string == buffer;
    };
    return patch::find(root_, {"buffers", buffer, "init"}) == nullptr ||
           std::ranges::any_of(children_of(root_.find("check")), reads_it);
  }

  const Node& root_;
  Scope scope_;
  Reading& reading_;
};

// Finds the last value that begins at or before a place. Of those that begin together, as a list
// of [[tables]] and its first do, it takes the innermost.
struct PlaceFinder {
  void visit(const Node& holder) {
    for (const Node& node : holder.children) {
      path.push_back(patch::step_to(holder, node));
      const std::pair start = {node.where.line, node.where.column};
      const bool opens_line = where.column == 0 && start.first == where.line &&
                              (best_start.first < where.line || start <= best_start);
      if (opens_line || (start <= std::pair(where.line, where.column) && start >= best_start)) {
        best = path;
        best_start = start;
      }
      visit(node);
      path.pop_back();
    }
  }

  const Location& where;
  Path path;
  Path best;
  std::pair<int, int> best_start = {1, 0};
};

}  // namespace

Reading read_form(const Node& root, const std::string& text) {
  Reading reading;
  try {
    parse_experiment(text, "experiment");
  } catch (const Error& error) {
    note(reading, root, error);
  }
  try {
    Evaluator(root, reading).read_all();
  } catch (const Error& error) {
    note(reading, root, error);
  }
  return reading;
}

Path blamed_path(const Node& root, const Location& where, std::string_view message) {
  PlaceFinder finder = {where};
  finder.visit(root);
  for (const Node& member : children_of(patch::find(root, finder.best))) {
    if (where.column == 0 && message.starts_with(fmt::format("'{}'", member.key))) {
      return finder.best / member.key;
    }
  }
  return finder.best;
}

std::string sizes_text(const Sizes& sizes) {
  std::string text;
  for (const int64_t size : sizes) {
    text += (text.empty() ? "" : " × ") + grouped(size);
  }
  return text;
}

}  // namespace kernelpad::gui

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app.h"
#include "model/draft.h"
#include "model/fields.h"

namespace kernelpad::gui {

struct FieldOptions {
  FieldKind kind = FieldKind::expression;
  const char* hint = "";
  const char* help = "";  // for the label of a `row`
  bool optional = false;  // an empty field removes its key
  float width = 0;        // 0 takes the rest of the row
  // Fills a list that opens from an arrow beside the field.
  std::function<void()> choices;
};

struct Fold {
  std::string title;
  std::string summary;    // stands for the contents while it is closed
  bool open = true;       // at first
  bool section = true;    // a heading of the form, or else an item under one
  float button_room = 0;  // to leave at the right
};

// Rows of labels and fields over the experiment, for one frame. It reads the parsed text, and its
// edits become patches to that text when the frame has been drawn.
class Form {
 public:
  explicit Form(App& app);

  const Node* find(const patch::Path& path) const;
  // A table's members or a list's items; none if it is absent.
  const std::vector<Node>& children(const patch::Path& path) const;
  // The same for a table only, and the number for a list only: the text may have either anywhere.
  const std::vector<Node>& members(const patch::Path& path) const;
  int count(const patch::Path& path) const;
  // What a field for the value would show.
  std::string shown(const patch::Path& path, FieldKind kind = FieldKind::expression) const;
  const std::optional<Signature>& signature() const { return app_.runner.signature(); }
  const Reading& reading() const { return app_.form.reading; }

  void edit(std::function<void(Draft&)> change) const;
  // A step of typing or dragging. With no value, it removes the key.
  void set(const patch::Path& path, std::optional<std::string> value) const;
  // Opens the folds down to this one, once the edits of this frame are made.
  void reveal(const patch::Path& path) const;

  // Adds to the problems that the reading and the last run have found.
  void complain(const patch::Path& path, const std::string& message);
  // Writes out those at or within `path` that have not been yet.
  void draw_problems(const patch::Path& path);

  // Starts a row. What comes next goes in the column of fields.
  void label(std::string_view name, std::string_view remark = {}, std::string_view help = {}) const;
  void field(const patch::Path& path, const FieldOptions& options = {}) const;
  // Under a var's field, if it can have one.
  void slider(const patch::Path& path) const;
  // A label, a field and its problems.
  void row(std::string_view name, const patch::Path& path, const FieldOptions& options = {});
  // For a key that is false when absent.
  void checkbox_row(std::string_view name, const patch::Path& path, std::string_view help);
  // Whether a rarely used key has a row while its fold is closed: it is set, or being typed.
  bool in_use(const patch::Path& path) const;

  // A line of a field's list, which sets the value to that text.
  void choice(const patch::Path& path, const std::string& value,
              std::string_view remark = {}) const;
  void buffer_choices(const patch::Path& path) const;

  // A heading that opens and closes what is at `path`. Returns whether it is open. A closed
  // one shows a problem within it in place of its summary.
  bool fold(const patch::Path& path, const Fold& fold);
  // The line that shows and hides the rarely used keys of `path`. Returns whether they show.
  static bool more(const patch::Path& path, std::string_view keys);

  // At the right end of the row.
  void remove_button(const patch::Path& path, std::string_view help) const;
  // There too: Rename and Remove for a name, or Move and Remove for an item of a list.
  void item_menu(const patch::Path& path) const;
  // The room that either takes, and the width for a field before it.
  static float button_room();
  static float width_before_button();

 private:
  struct Problem : FieldProblem {
    bool drawn = false;
  };

  // The most severe one at or within `path`, or null.
  const Problem* problem_at(const patch::Path& path) const;
  void draw_long_list(const Node& list, float width) const;
  // With what it comes to at its right if there is room, and otherwise in its tooltip.
  void draw_text_box(const patch::Path& path, const FieldOptions& options, float width) const;
  bool has_keyboard(const patch::Path& path) const;

  App& app_;
  std::vector<Problem> problems_;
};

// Sets the ID of the widgets that follow, for as long as it lives.
class UsingPath {
 public:
  explicit UsingPath(const patch::Path& path);
  ~UsingPath() { ImGui::PopID(); }
  UsingPath(const UsingPath&) = delete;
  UsingPath& operator=(const UsingPath&) = delete;
};

// A button at the right of a heading, and the room to leave for it.
bool add_button(const char* label);
float add_button_room(const char* label);

// A field for an open popup. It gives its text, and closes the popup, when Enter is pressed.
std::optional<std::string> ask(const char* hint, std::string typed = {});

// The source's kernels, as the lines of a list. A click makes the launch run that kernel.
void draw_kernel_choices(const Form& form, int launch, const std::string& section = "launch");

}  // namespace kernelpad::gui

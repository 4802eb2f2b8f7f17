#pragma once

#include <functional>
#include <optional>
#include <set>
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
  bool optional = false;  // an empty field removes its key
  float width = 0;        // 0 takes the rest of the row
  // Fills a list that opens from an arrow beside the field.
  std::function<void()> choices;
};

// Rows of labels and fields over the experiment, for one frame. It reads the parsed text, and its
// edits become patches to that text when the frame has been drawn.
class Form {
 public:
  explicit Form(App& app) : app_(app) {}

  const Node* find(const patch::Path& path) const;
  // A table's members or a list's items; none if it is absent.
  const std::vector<Node>& children(const patch::Path& path) const;
  const std::optional<Signature>& signature() const { return app_.runner.signature(); }

  void edit(std::function<void(Draft&)> change) const;
  void set(const patch::Path& path, const std::string& value) const;

  // Starts a row. What comes next goes in the column of fields.
  void label(std::string_view name, std::string_view remark = {}) const;
  void field(const patch::Path& path, const FieldOptions& options = {}) const;
  // A line of a field's list, which sets the value to that text.
  void choice(const patch::Path& path, const std::string& value,
              std::string_view remark = {}) const;
  void buffer_choices(const patch::Path& path) const;
  // At the right end of the row.
  void remove_button(const patch::Path& path, std::string_view help) const;
  // The width for a field that such a button follows.
  static float width_before_button();

  // Whether the buffer's own rows are still to be drawn in this frame; after this, they are not.
  bool claim_buffer(const std::string& name) { return drawn_buffers_.insert(name).second; }

 private:
  App& app_;
  std::set<std::string> drawn_buffers_;
};

// The source's kernels, as the lines of a list. A click makes the launch run that kernel.
void draw_kernel_choices(const Form& form, int launch);

// A row for each of a launch's arguments.
void draw_arguments(Form& form, int launch);

// A buffer's type, shape and initial contents.
void draw_buffer(const Form& form, const std::string& name);

}  // namespace kernelpad::gui

#include <cmath>

#include <fmt/format.h>

#include "form/sections.h"
#include "model/form/kernels.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

// A longer array is one field that holds the whole list.
constexpr uint64_t most_array_rows = 16;

// The rows of one launch's arguments, which note where they and the signature disagree. Where
// there is no signature, a type is opaque and has no size.
class ArgumentRows {
 public:
  explicit ArgumentRows(Form& form) : form_(form) {}

  bool fits() const { return fits_; }

  void expect_count(const Path& path, size_t count) {
    fits_ = fits_ && form_.children(path).size() == count;
  }

  void draw(const Path& path, const std::string& name, const Type& type, bool removable = false) {
    const Node* node = form_.find(path);
    form_.label(name, type.spelling.empty() ? " " : type.spelling);
    if (node == nullptr) {
      text("missing", Tone::warning);
      fits_ = false;
      return;
    }
    const float width = removable ? Form::width_before_button() : ImGui::GetContentRegionAvail().x;
    const bool has_rows = !is_stated(*node, type) && has_member_rows(*node, type);
    if (has_rows) {
      text(node->kind == Node::Kind::list ? counted(node->children.size(), "item") : "", Tone::dim);
    } else if (is_stated(*node, type)) {
      draw_stated(path, type, width);
    } else {
      draw_value(path, name, type, width);
    }
    if (removable) {
      form_.remove_button(path, "Remove it");
    }
    if (has_rows) {
      ImGui::Indent();
      draw_members(path, *node, type);
      ImGui::Unindent();
    }
    form_.draw_problems(path);
  }

  // The items of a list or table whose types are unknown, and a button that adds one.
  void draw_untyped(const Path& path, const char* noun, const std::string& starting_value) {
    const Node* holder = form_.find(path);
    for (const Node& item : form_.children(path)) {
      const patch::Step step = patch::step_to(*holder, item);
      draw(path / step, step.is_index() ? fmt::format("{} {}", noun, step.index + 1) : step.key, {},
           true);
    }
    const UsingPath id(path);
    if ((holder == nullptr || holder->kind == Node::Kind::list) &&
        quiet_button(fmt::format("+ Add {}", noun).c_str(), Tone::accent)) {
      form_.edit([path, starting_value](Draft& draft) { draft.append(path, starting_value); });
    }
  }

 private:
  static bool has_member_rows(const Node& node, const Type& type) {
    const bool by_item = type.kind == TypeKind::record ||
                         (type.kind == TypeKind::array && type.count <= most_array_rows) ||
                         (type.kind == TypeKind::opaque && node.children.size() <= most_array_rows);
    return node.kind == Node::Kind::table || (node.kind == Node::Kind::list && by_item);
  }

  void draw_members(const Path& path, const Node& node, const Type& type) {
    if (type.kind == TypeKind::record) {
      const bool by_name = node.kind == Node::Kind::table;
      for (int index = 0; const Field& field : type.fields) {
        draw(path / (by_name ? patch::Step(field.name) : index++), field.name, field.type);
      }
      expect_count(path, type.fields.size());
    } else if (type.kind == TypeKind::array && node.kind == Node::Kind::list) {
      for (int index = 0; index < static_cast<int>(type.count); ++index) {
        draw(path / index, fmt::format("[{}]", index), type.target.front());
      }
      expect_count(path, type.count);
    } else {
      draw_untyped(path, "field", stated("int", "0"));
    }
  }

  void draw_stated(const Path& path, const Type& type, float width) {
    const float half = std::round((width - em(0.3F)) / 2);
    form_.field(path / "value", {.hint = "value", .width = half});
    ImGui::SameLine(0, em(0.3F));
    const auto choices = [&] {
      draw_type_choices(path, type);
      if (list_row("Do not state a type")) {
        form_.edit([path](Draft& draft) { draft.state_type(path, ""); });
      }
    };
    form_.field(path / "type", {.kind = FieldKind::text, .width = half, .choices = choices});
  }

  void draw_value(const Path& path, const std::string& name, const Type& type, float width) {
    FieldOptions options = {.hint = takes_buffer(type) ? "a buffer" : "a number or an expression",
                            .width = width};
    if (type.kind == TypeKind::pointer || type.kind == TypeKind::boolean || is_untyped(type) ||
        !type.enumerators.empty()) {
      options.choices = [&] { draw_choices(path, name, type); };
    }
    check_value(path, type);
    form_.field(path, options);
  }

  // The mistakes that need no run to be seen.
  void check_value(const Path& path, const Type& type) {
    const auto reason = form_.reading().not_numbers.find(path);
    if (reason == form_.reading().not_numbers.end() || is_untyped(type) ||
        !type.enumerators.empty()) {
      return;
    }
    const std::string buffer = buffer_in(*form_.find(path));
    if (type.kind != TypeKind::pointer) {
      form_.complain(path, reason->second);
    } else if (buffer != "nullptr" && form_.find({"buffers", buffer}) == nullptr) {
      form_.complain(path, fmt::format("there is no buffer '{}'", buffer));
    }
  }

  void draw_choices(const Path& path, const std::string& name, const Type& type) const {
    for (const Enumerator& enumerator : type.enumerators) {
      form_.choice(path, enumerator.name, std::to_string(enumerator.value));
    }
    for (const char* truth : {"false", "true"}) {
      if (type.kind == TypeKind::boolean && list_row(truth, {}, form_.shown(path) == truth)) {
        form_.set(path, truth);
      }
    }
    if (takes_buffer(type) || type.bytes == 0) {
      form_.buffer_choices(path);
      form_.choice(path, "nullptr");
      ImGui::Separator();
      if (list_row("New buffer")) {
        form_.edit([path, name, type](Draft& draft) {
          draft.set(path, patch::string_of(draft.add_buffer(name, type)));
        });
      }
    }
    if (is_untyped(type)) {
      text("State its type:", Tone::dim);
      draw_type_choices(path, type);
    }
  }

  void draw_type_choices(const Path& path, const Type& type) const {
    for (const auto& [name, bytes] : scalar_types) {
      if ((type.bytes == 0 || type.bytes == bytes) &&
          list_row(name, {}, form_.shown(path / "type") == name)) {
        form_.edit([path, name](Draft& draft) { draft.state_type(path, name); });
      }
    }
    if (type.kind == TypeKind::opaque && list_row("A struct", "a list of fields")) {
      form_.set(path, patch::list_of({stated("int", "0")}));
    }
  }

  Form& form_;
  bool fits_ = true;
};

}  // namespace

void draw_arguments(Form& form, const Path& launch) {
  const Path path = launch / "args";
  const KernelSignature* kernel =
      form.signature() ? find_kernel(*form.signature(), form.find(launch)) : nullptr;
  ArgumentRows rows(form);
  if (kernel == nullptr) {
    rows.draw_untyped(path, "argument", "0");
    if (form.find(launch / "source") == nullptr) {
      wrapped_text("Pick a kernel from the list. If it is new, press F7 to compile it first.",
                   Tone::dim);
    }
    return;
  }
  for (int index = 0; const Parameter& parameter : kernel->parameters) {
    const std::string name =
        parameter.name.empty() ? fmt::format("arg{}", index + 1) : parameter.name;
    rows.draw(path / argument_step(form.find(path), *kernel, index++), name, parameter.type);
  }
  rows.expect_count(path, kernel->parameters.size());
  form.draw_problems(path);
  if (!rows.fits()) {
    const UsingPath id(path);
    wrapped_text("The arguments do not match the kernel's parameters.", Tone::warning);
    if (ImGui::Button("Match the parameters")) {
      form.edit([kernel, launch](Draft& draft) { draft.fit_arguments(launch, *kernel); });
    }
  }
}

}  // namespace kernelpad::gui

// Vars, defines and buffers: the sections whose members have names.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "form/sections.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

// Returns whether the section is open.
bool draw_heading(Form& form, const std::string& section, const char* title, const char* label,
                  bool open_at_first) {
  std::string names;
  for (const Node& member : form.members({section})) {
    names += (names.empty() ? "" : ", ") + member.key;
  }
  const bool open = form.fold({section}, {.title = title,
                                          .summary = names,
                                          .open = open_at_first,
                                          .button_room = add_button_room(label)});
  const UsingPath id({section});
  if (add_button(label)) {
    ImGui::OpenPopup("new name");
  }
  if (ImGui::BeginPopup("new name")) {
    if (const auto name = ask("Its name, then Enter")) {
      form.edit([section, name](Draft& draft) { draft.add_name(section, *name); });
      form.reveal(section == "buffers" ? Path{section, *name} : Path{section});
    }
    ImGui::EndPopup();
  }
  return open;
}

void draw_named_value(const Form& form, const Path& path, const char* hint) {
  form.label(path.back().key, " ");
  form.field(path, {.hint = hint, .width = Form::width_before_button()});
  form.item_menu(path);
}

// The structs and vectors that the source's kernels point to.
std::set<std::string> record_types(const Form& form) {
  std::set<std::string> names;
  if (!form.signature()) {
    return names;
  }
  for (const KernelSignature& kernel : form.signature()->kernels) {
    for (const Parameter& parameter : kernel.parameters) {
      if (!parameter.type.target.empty() && parameter.type.target[0].kind == TypeKind::record) {
        names.insert(parameter.type.target[0].name);
      }
    }
  }
  return names;
}

void draw_type_choices(const Form& form, const Path& path) {
  for (const std::string& name : record_types(form)) {
    form.choice(path, name, "from the source");
  }
  for (const ScalarType& type : scalar_types) {
    form.choice(path, type.name, byte_size(type.bytes));
  }
}

void draw_init_choices(const Form& form, const Path& path, bool is_symbol) {
  form.choice(path, "random()", "from 0 up to 1");
  form.choice(path, "2 * random() - 1", "from -1 up to 1");
  form.choice(path, "i", "each element's index");
  if (list_row("0")) {
    form.set(path, "0");
  }
  if (list_row("none", is_symbol ? "as in the source" : "an output, which the kernel must write")) {
    form.set(path, std::nullopt);
  }
  draw_body_choice(form, path);
}

// "float[1,024]  random()"
std::string buffer_summary(const Form& form, const Path& path, bool is_symbol) {
  std::string summary = form.shown(path / "type");
  if (const auto shape = form.reading().shapes.find(path.back().key);
      shape != form.reading().shapes.end()) {
    summary += fmt::format("[{}]", sizes_text(shape->second));
  }
  const Node* init = form.find(path / "init");
  if (init == nullptr) {
    return summary + (is_symbol ? " · device variable" : " · output");
  }
  return summary + " · " + (init->children.empty() ? form.shown(path / "init") : "listed");
}

void draw_buffer(Form& form, const Path& path) {
  const bool is_symbol = form.shown(path / "symbol") == "true";
  const bool open = form.fold(path, {.title = path.back().key,
                                     .summary = buffer_summary(form, path, is_symbol),
                                     .open = false,
                                     .section = false,
                                     .button_room = Form::button_room()});
  form.item_menu(path);
  if (!open) {
    return;
  }
  ImGui::Indent();
  form.row("type", path / "type",
           {.kind = FieldKind::text, .choices = [&] { draw_type_choices(form, path / "type"); }});
  form.row("shape", path / "shape",
           {.kind = FieldKind::sizes,
            .hint = is_symbol ? "as in the source" : "rows, columns",
            .help = "A size, or several with the slowest first",
            .optional = true});
  form.row("init", path / "init",
           {.hint = is_symbol ? "as in the source" : "none: an output",
            .help = "A number, a [list], or an expression for element i",
            .optional = true,
            .choices = [&] { draw_init_choices(form, path / "init", is_symbol); }});
  if (form.in_use(path / "symbol") ||
      (form.signature() && std::ranges::count(form.signature()->variables, path.back().key,
                                              &VariableSignature::name) > 0)) {
    form.checkbox_row("symbol", path / "symbol", "It is the source's device variable of this name");
  }
  form.draw_problems(path);
  ImGui::Unindent();
}

// The source's device variables that have no buffer yet.
void draw_offered_variables(const Form& form) {
  const char* label = "+ Use";
  for (const VariableSignature& variable : form.signature()->variables) {
    const Path path = {"buffers", variable.name};
    if (form.find(path) != nullptr) {
      continue;
    }
    const UsingPath id(path);
    ImGui::AlignTextToFramePadding();
    elided_text(fmt::format("{} · {} in the source", variable.name, variable.type.spelling),
                Tone::dim, ImGui::GetContentRegionAvail().x - add_button_room(label));
    if (add_button(label)) {
      form.edit([variable](Draft& draft) { draft.add_variable(variable); });
      form.reveal(path);
    }
    tooltip("Make this device variable a buffer, which can be filled, checked and viewed");
  }
}

}  // namespace

void draw_vars(Form& form) {
  if (!draw_heading(form, "vars", "Vars", "+ Add var", true)) {
    return;
  }
  for (const Node& var : form.members({"vars"})) {
    const Path path = {"vars", var.key};
    draw_named_value(form, path, "a number or an expression");
    form.slider(path);
    form.draw_problems(path);
  }
}

void draw_defines(Form& form) {
  if (!draw_heading(form, "defines", "Defines", "+ Add define",
                    !form.members({"defines"}).empty())) {
    return;
  }
  if (form.members({"defines"}).empty()) {
    wrapped_text("Macros for the source, which replace its own #define.", Tone::dim);
  }
  for (const Node& define : form.members({"defines"})) {
    draw_named_value(form, {"defines", define.key}, "what it expands to");
    form.draw_problems({"defines", define.key});
  }
}

void draw_buffers(Form& form) {
  if (!draw_heading(form, "buffers", "Buffers", "+ Add buffer", true)) {
    return;
  }
  for (const Node& buffer : form.members({"buffers"})) {
    draw_buffer(form, {"buffers", buffer.key});
  }
  if (form.signature()) {
    draw_offered_variables(form);
  }
}

}  // namespace kernelpad::gui

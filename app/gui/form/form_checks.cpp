#include <algorithm>

#include <fmt/format.h>

#include "form/sections.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

void draw_demand_picker(const Form& form, const Path& path, const Demand& current, float width) {
  const UsingPath id(path);
  if (begin_dropdown("demand", current.key, width)) {
    for (const Demand& demand : demands) {
      if (list_row(demand.key, demand.meaning, &demand == &current)) {
        form.edit([path, &demand](Draft& draft) { draft.set_check_kind(path, demand.key); });
      }
    }
    ImGui::EndCombo();
  }
}

void draw_demand(const Form& form, const Path& check, const Demand& demand) {
  const std::string key = demand.key;
  const Path path = check / key;
  FieldOptions options = {.kind = key == "equals" ? FieldKind::expression : FieldKind::text,
                          .hint = demand.meaning};
  if (key == "against") {
    options.choices = [&] {
      form.choice(path, "reference", "what the references leave in it");
      form.choice(path, "cpu", "what the same launches give on the CPU device");
    };
  } else if (key != "printf") {
    options.choices = [&] { draw_body_choice(form, path); };
  }
  form.field(path, options);
}

void draw_rare_keys(Form& form, const Path& path, bool compares) {
  const bool more = Form::more(path, compares ? "rtol, atol, hint" : "hint");
  for (const char* key : {"rtol", "atol"}) {
    if ((more && compares) || form.in_use(path / key)) {
      form.row(key, path / key,
               {.hint = "the type's default",
                .help = "An element passes when |got − expected| ≤ atol + rtol × |expected|",
                .optional = true});
    }
  }
  if (more || form.in_use(path / "hint")) {
    form.row("hint", path / "hint",
             {.kind = FieldKind::text, .hint = "shown if it fails", .optional = true});
  }
}

// Reads as a sentence: the buffer and the demand, and below them what is demanded.
void draw_check(Form& form, const Path& path) {
  const Demand& demand = demand_of(*form.find(path));
  const std::string key = demand.key;
  const float picker_width = em(5.75F);
  if (key != "printf") {
    form.field(path / "buffer", {.kind = FieldKind::text,
                                 .hint = "a buffer",
                                 .width = Form::width_before_button() - picker_width - em(0.3F),
                                 .choices = [&] { form.buffer_choices(path / "buffer"); }});
    ImGui::SameLine(0, em(0.3F));
  }
  draw_demand_picker(form, path, demand, picker_width);
  form.item_menu(path);
  draw_demand(form, path, demand);
  form.draw_problems(path / "buffer");
  form.draw_problems(path / key);
  draw_rare_keys(form, path, key == "equals" || key == "against");
  form.draw_problems(path);
}

}  // namespace

void draw_body_choice(const Form& form, const Path& path) {
  const Node* node = form.find(path);
  const bool is_expression = node == nullptr || node->children.empty();
  if (list_row("Several lines", "a function body, with return") && is_expression) {
    const std::string typed = node != nullptr ? form.shown(path) : "0";
    const bool is_body = typed.find("return") != std::string::npos;
    form.set(path, patch::string_like(is_body ? typed + '\n' : fmt::format("return {};\n", typed),
                                      "'''\n'''"));
  }
}

void draw_checks(Form& form) {
  const char* label = "+ Add check";
  const int count = form.count({"check"});
  const bool open = form.fold({"check"}, {.title = "Checks",
                                          .summary = count > 0 ? grouped(count) : "none",
                                          .button_room = add_button_room(label)});
  if (add_button(label)) {
    form.edit([](Draft& draft) { draft.add_check(); });
    form.reveal({"check"});
  }
  if (open && count == 0) {
    wrapped_text("Without a check, a run cannot pass.", Tone::dim);
  }
  for (int check = 0; open && check < count; ++check) {
    draw_check(form, {"check", check});
  }
}

}  // namespace kernelpad::gui

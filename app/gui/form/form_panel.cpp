#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "actions.h"
#include "form/form.h"
#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

void heading(std::string_view title) {
  if (ImGui::GetCursorPosY() > em()) {
    ImGui::Spacing();
    ImGui::Separator();
  }
  const UsingFace face(Face::strong);
  ImGui::AlignTextToFramePadding();
  text(title);
}

// At the right of a heading.
bool add_button(const char* label) {
  align_right(button_width(label));
  return quiet_button(label, Tone::accent);
}

void draw_launch(Form& form, int launch, int count) {
  const Path path = {"launch", launch};
  ImGui::PushID(launch);
  heading(count > 1 ? fmt::format("Launch {}", launch + 1) : "Launch");
  if (launch == count - 1) {
    const char* label = "+ Add launch";
    align_right(button_width(label) +
                (count > 1 ? button_width(icon::remove) + ImGui::GetStyle().ItemSpacing.x : 0));
    if (quiet_button(label, Tone::accent)) {
      ImGui::OpenPopup("kernels");
    }
    if (ImGui::BeginPopup("kernels")) {
      draw_kernel_choices(form, count);
      ImGui::EndPopup();
    }
  }
  if (count > 1) {
    form.remove_button(path, "Remove this launch");
  }
  ImGui::PopID();

  form.label("kernel");
  form.field(path / "kernel",
             {.kind = FieldKind::text, .choices = [&] { draw_kernel_choices(form, launch); }});
  for (const char* key : {"grid", "block"}) {
    form.label(key);
    form.field(path / key, {.kind = FieldKind::sizes, .hint = "x, y, z"});
  }
  form.label("shared bytes");
  form.field(path / "shared", {.hint = "0", .optional = true});
  for (const char* key : {"repeat", "stream"}) {
    if (form.find(path / key) != nullptr) {
      form.label(key);
      form.field(path / key);
    }
  }
  heading("Arguments");
  draw_arguments(form, launch);
}

void draw_other_buffers(Form& form) {
  bool first = true;
  for (const Node& buffer : form.children({"buffers"})) {
    if (!form.claim_buffer(buffer.key)) {
      continue;
    }
    if (std::exchange(first, false)) {
      heading("Other buffers");
    }
    ImGui::AlignTextToFramePadding();
    text(buffer.key);
    if (buffer.find("symbol") != nullptr) {
      ImGui::SameLine();
      text("device variable", Tone::dim);
    }
    form.remove_button({"buffers", buffer.key}, "Remove this buffer");
    draw_buffer(form, buffer.key);
  }
}

void draw_new_var(const Form& form) {
  if (ImGui::IsWindowAppearing()) {
    ImGui::SetKeyboardFocusHere();
  }
  // The field keeps the text for as long as it has the keyboard.
  std::string name;
  ImGui::SetNextItemWidth(em(12));
  if (ImGui::InputTextWithHint("##name", "Its name, then Enter", &name,
                               ImGuiInputTextFlags_EnterReturnsTrue)) {
    form.edit([name](Draft& draft) { draft.add_var(name); });
    ImGui::CloseCurrentPopup();
  }
}

void draw_vars(const Form& form) {
  heading("Vars");
  if (add_button("+ Add var")) {
    ImGui::OpenPopup("new var");
  }
  if (ImGui::BeginPopup("new var")) {
    draw_new_var(form);
    ImGui::EndPopup();
  }
  for (const Node& var : form.children({"vars"})) {
    form.label(var.key, " ");
    form.field({"vars", var.key}, {.width = Form::width_before_button()});
    form.remove_button({"vars", var.key}, "Remove this var");
  }
}

void draw_check_kind(const Form& form, int check, const std::string& kind) {
  ImGui::PushID(check);
  if (begin_dropdown("kind", kind, em(5.5F))) {
    for (const CheckKind& other : check_kinds) {
      if (list_row(other.key, other.meaning, other.key == kind)) {
        form.edit([check, &other](Draft& draft) { draft.set_check_kind(check, other.key); });
      }
    }
    ImGui::EndCombo();
  }
  ImGui::PopID();
  ImGui::SameLine(0, em(0.3F));
}

void draw_check(const Form& form, int check) {
  const Path path = {"check", check};
  const auto* found = std::ranges::find_if(
      check_kinds, [&](const CheckKind& kind) { return form.find(path / kind.key) != nullptr; });
  const CheckKind& kind = found != check_kinds.end() ? *found : check_kinds.front();
  const std::string key = kind.key;
  const bool has_buffer = key != "printf";
  if (has_buffer) {
    form.label("buffer");
    form.field(path / "buffer", {.kind = FieldKind::text,
                                 .width = Form::width_before_button(),
                                 .choices = [&] { form.buffer_choices(path / "buffer"); }});
    form.remove_button(path, "Remove this check");
  }
  draw_check_kind(form, check, key);
  form.field(path / key, {.kind = key == "equals" ? FieldKind::expression : FieldKind::text,
                          .hint = kind.meaning,
                          .width = has_buffer ? 0 : Form::width_before_button()});
  if (!has_buffer) {
    form.remove_button(path, "Remove this check");
  } else if (key != "holds") {
    form.label("rtol, atol");
    const float half = std::round((ImGui::GetContentRegionAvail().x - em(0.3F)) / 2);
    form.field(path / "rtol", {.hint = "default", .optional = true, .width = half});
    ImGui::SameLine(0, em(0.3F));
    form.field(path / "atol", {.hint = "default", .optional = true});
  }
}

void draw_checks(const Form& form) {
  heading("Checks");
  if (add_button("+ Add check")) {
    form.edit([](Draft& draft) { draft.add_check(); });
  }
  const auto count = static_cast<int>(form.children({"check"}).size());
  if (count == 0) {
    wrapped_text("Without a check, a run cannot pass.", Tone::dim);
  }
  for (int check = 0; check < count; ++check) {
    if (check > 0) {
      ImGui::Dummy({0, em(0.3F)});
    }
    draw_check(form, check);
  }
}

void draw_first_step(const Form& form) {
  heading("Pick a kernel to launch");
  wrapped_text("It gets a row here for each of its parameters.", Tone::dim);
  ImGui::Spacing();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color(Tone::control));
  ImGui::BeginChild("kernels", {},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding |
                        ImGuiChildFlags_NavFlattened);
  ImGui::PopStyleColor();
  draw_kernel_choices(form, 0);
  ImGui::EndChild();
}

void draw_syntax_error(App& app, const Diagnostic& error) {
  heading("The experiment cannot be read");
  wrapped_text(error.message, Tone::bad);
  if (ImGui::Button(fmt::format("Go to line {}", error.where.line).c_str())) {
    app.deferred.emplace_back([&app, where = error.where] { show_location(app, where); });
  }
}

}  // namespace

void draw_form_panel(App& app) {
  if (const std::optional<Diagnostic>& error = app.workspace.syntax_error()) {
    draw_syntax_error(app, *error);
    return;
  }
  Form form(app);
  const auto launches = static_cast<int>(form.children({"launch"}).size());
  if (launches == 0) {
    draw_first_step(form);
    return;
  }
  // A field that has the keyboard must not carry its text over to another experiment.
  ImGui::PushID(app.workspace.experiment()->id);
  for (int launch = 0; launch < launches; ++launch) {
    draw_launch(form, launch, launches);
  }
  draw_other_buffers(form);
  draw_vars(form);
  draw_checks(form);
  ImGui::PopID();
}

}  // namespace kernelpad::gui

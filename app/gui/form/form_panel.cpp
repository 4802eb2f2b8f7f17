#include <fmt/format.h>
#include <imgui.h>

#include "actions.h"
#include "form/sections.h"
#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void heading(std::string_view title) {
  const UsingFace face(Face::strong);
  ImGui::AlignTextToFramePadding();
  text(title);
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
  if (app.workspace.experiment() == nullptr) {
    draw_first_step(form);
    return;
  }
  // A field that has the keyboard must not carry its text over to another experiment.
  ImGui::PushID(app.workspace.experiment()->id);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.25F)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.3F), em(0.25F)});
  if (form.count({"launch"}) == 0) {
    draw_first_step(form);
  } else {
    draw_launches(form);
  }
  draw_vars(form);
  draw_buffers(form);
  draw_checks(form);
  draw_references(form);
  draw_defines(form);
  draw_settings(form);
  form.draw_problems({});
  app.form.reveal.reset();
  ImGui::PopStyleVar(2);
  ImGui::PopID();
}

}  // namespace kernelpad::gui

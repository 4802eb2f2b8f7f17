#include "form/sections.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

void draw_options(Form& form) {
  for (int index = 0; index < form.count({"options"}); ++index) {
    const Path path = {"options", index};
    form.label(index == 0 ? "options" : "");
    form.field(path, {.kind = FieldKind::text, .width = Form::width_before_button()});
    form.remove_button(path, "Remove this option");
  }
  form.draw_problems({"options"});
  form.label(form.count({"options"}) == 0 ? "options" : "");
  if (quiet_button("+ Add option", Tone::accent, "For NVRTC, such as --use_fast_math")) {
    ImGui::OpenPopup("new option");
  }
  if (ImGui::BeginPopup("new option")) {
    if (const auto option = ask("An NVRTC option, then Enter")) {
      form.edit([option](Draft& draft) { draft.append({"options"}, patch::string_of(*option)); });
    }
    ImGui::EndPopup();
  }
}

// A key that is absent, or one of a few words.
void draw_word(Form& form, const char* key, const char* absent, const char* help,
               std::vector<std::string> (*words)()) {
  const auto choices = [&] {
    if (list_row(absent, {}, form.find({key}) == nullptr)) {
      form.set({key}, std::nullopt);
    }
    for (const std::string& word : words()) {
      form.choice({key}, word);
    }
  };
  form.row(key, {key},
           {.kind = FieldKind::text,
            .hint = absent,
            .help = help,
            .optional = true,
            .choices = choices});
}

}  // namespace

void draw_settings(Form& form) {
  std::string summary;
  for (const char* key : {"source", "options", "timeout", "seed", "requires", "expect", "format"}) {
    summary += form.find({key}) == nullptr ? "" : (summary.empty() ? "" : ", ") + std::string(key);
  }
  if (!form.fold({"settings"}, {.title = "Settings", .summary = summary, .open = false})) {
    return;
  }
  form.row("source", {"source"},
           {.kind = FieldKind::text,
            .help = "A .cu, .cuh, .ptx, .cubin or .fatbin, from the experiment's folder"});
  draw_options(form);
  form.row(
      "timeout", {"timeout"},
      {.hint = "10 seconds", .help = "Seconds for the launches; 0 for no limit", .optional = true});
  form.row("seed", {"seed"}, {.hint = "0", .help = "For random()", .optional = true});
  draw_word(form, "requires", "any device", "With gpu, `kernelpad test` skips it on the CPU device",
            [] { return std::vector<std::string>{"gpu"}; });
  draw_word(form, "expect", "a pass",
            "For an example of a bug: what `kernelpad test` counts as a pass",
            status_and_finding_names);
  if (form.in_use({"format"})) {
    form.row("format", {"format"}, {.hint = "1", .optional = true});
  }
}

}  // namespace kernelpad::gui

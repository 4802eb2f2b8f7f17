#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "form/sections.h"
#include "model/form/kernels.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

std::string parameter_list(const KernelSignature& kernel) {
  std::vector<std::string> types;
  types.reserve(kernel.parameters.size());
  for (const Parameter& parameter : kernel.parameters) {
    types.push_back(parameter.type.spelling);
  }
  return fmt::format("({})", fmt::join(types, ", "));
}

void draw_coverage(const Form& form, const Path& path) {
  const auto found = form.reading().coverage.find(path);
  if (found == form.reading().coverage.end()) {
    return;
  }
  const Coverage& coverage = found->second;
  const char* gap = coverage.elements.empty() ? "" : "\n";
  wrapped_text(coverage.threads + gap + coverage.elements,
               coverage.falls_short ? Tone::warning : Tone::dim);
  ImGui::Spacing();
}

void draw_rare_keys(Form& form, const Path& path, bool is_reference) {
  const bool more = Form::more(path, is_reference ? "source, shared, repeat, stream, cooperative"
                                                  : "shared, repeat, stream, cooperative");
  const auto row = [&](const char* key, FieldKind kind, const char* hint, const char* help) {
    if (more || form.in_use(path / key)) {
      form.row(key, path / key, {.kind = kind, .hint = hint, .help = help, .optional = true});
    }
  };
  if (is_reference) {
    row("source", FieldKind::text, "the experiment's", "The file that has the reference's kernel");
  }
  row("shared", FieldKind::expression, "0 bytes", "Bytes of dynamic shared memory for each block");
  row("repeat", FieldKind::expression, "1", "How many times to launch. The time is their mean");
  row("stream", FieldKind::text, "none",
      "Launches that name different streams may overlap. One that names none waits for all "
      "before it");
  if (more || form.in_use(path / "cooperative")) {
    form.checkbox_row("cooperative", path / "cooperative",
                      "For a kernel that synchronises its whole grid");
  }
}

void draw_launch(Form& form, const Path& path) {
  const std::string& section = path.front().key;
  FieldOptions kernel = {.kind = FieldKind::text, .hint = "its name"};
  if (form.find(path / "source") == nullptr) {
    kernel.choices = [&] { draw_kernel_choices(form, path.back().index, section); };
  }
  form.row("kernel", path / "kernel", kernel);
  form.row("grid", path / "grid",
           {.kind = FieldKind::sizes, .hint = "x, y, z", .help = "How many blocks, in x, y and z"});
  form.row("block", path / "block",
           {.kind = FieldKind::sizes,
            .hint = "x, y, z",
            .help = "Threads in each block, in x, y and z"});
  draw_coverage(form, path);
  draw_arguments(form, path);
  draw_rare_keys(form, path, section == "reference");
  form.draw_problems(path);
}

// Each has a fold of its own, unless it is the only launch.
void draw_list(Form& form, const std::string& section) {
  const int count = form.count({section});
  for (int index = 0; index < count; ++index) {
    const Path path = {section, index};
    const std::string stream = form.shown(path / "stream");
    const bool open = form.fold(
        path, {.title = fmt::format("{}. {}", index + 1, form.shown(path / "kernel")),
               .summary = stream.empty() ? form.shown(path / "grid", FieldKind::sizes) + " blocks"
                                         : "on stream " + stream,
               .open = index == 0,
               .section = false,
               .button_room = Form::button_room()});
    form.item_menu(path);
    if (open) {
      draw_launch(form, path);
    }
  }
}

void draw_add_button(const Form& form, const std::string& section, const char* label) {
  const Path path = {section, form.count({section})};
  const UsingPath id({section});
  if (add_button(label)) {
    ImGui::OpenPopup("kernels");
  }
  if (!ImGui::BeginPopup("kernels")) {
    return;
  }
  draw_kernel_choices(form, path.back().index, section);
  if (section == "reference") {
    ImGui::Separator();
    if (const auto source = ask("Or another file, then Enter")) {
      form.edit([source](Draft& draft) { draft.add_reference_from(*source); });
      form.reveal(path);
    }
  }
  ImGui::EndPopup();
}

bool is_compared_with(const Form& form) {
  return std::ranges::any_of(form.children({"check"}), [](const Node& check) {
    return check.find("against") != nullptr && check.find("against")->string == "reference";
  });
}

}  // namespace

void draw_kernel_choices(const Form& form, int launch, const std::string& section) {
  if (!form.signature()) {
    text("The source has yet to compile.", Tone::dim);
    return;
  }
  const Signature& signature = *form.signature();
  const Path path = {section, launch};
  const auto pick = [&](std::function<void(Draft&)> change) {
    form.edit(std::move(change));
    if (form.find(path) == nullptr) {
      form.reveal(path);
    }
  };
  for (const KernelSignature& kernel : signature.kernels) {
    ImGui::PushID(&kernel);
    if (list_row(kernel.name, parameter_list(kernel),
                 &kernel == find_kernel(signature, form.find(path)))) {
      pick([&signature, &kernel, path](Draft& draft) {
        draft.pick_kernel(path, kernel, signature);
      });
    }
    ImGui::PopID();
  }
  for (const std::string& name : signature.templates) {
    if (list_row(name + "<…>", "needs template arguments")) {
      pick([name, path](Draft& draft) { draft.name_kernel(path, name + "<>"); });
    }
  }
  if (signature.kernels.empty() && signature.templates.empty()) {
    text("The source has no __global__ function.", Tone::dim);
  }
}

void draw_launches(Form& form) {
  const char* label = "+ Add launch";
  const int count = form.count({"launch"});
  const bool open = form.fold(
      {"launch"}, {.title = count > 1 ? "Launches" : "Launch",
                   .summary = count > 1 ? grouped(count) : form.shown({"launch", 0, "kernel"}),
                   .button_room = add_button_room(label)});
  draw_add_button(form, "launch", label);
  if (open && count == 1) {
    draw_launch(form, {"launch", 0});
  } else if (open) {
    draw_list(form, "launch");
  }
}

void draw_references(Form& form) {
  const char* label = "+ Add reference";
  const int count = form.count({"reference"});
  const bool open = form.fold({"reference"}, {.title = "References",
                                              .summary = count > 0 ? grouped(count) : "",
                                              .open = false,
                                              .button_room = add_button_room(label)});
  draw_add_button(form, "reference", label);
  if (!open) {
    return;
  }
  if (count == 0) {
    wrapped_text("A plainer kernel that computes what yours should.", Tone::dim);
  } else if (!is_compared_with(form)) {
    wrapped_text("References run only for a check that is against them.", Tone::warning);
  }
  draw_list(form, "reference");
}

}  // namespace kernelpad::gui

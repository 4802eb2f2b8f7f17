#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "panels/panels.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void draw_document(App& app, const Document& document) {
  if (!document.is_text()) {
    empty_state(fmt::format("{} holds {} of compiled code, which is not text.", document.name(),
                            byte_size(document.bytes.size())));
    return;
  }
  std::vector<Diagnostic> marks;
  bool stale = false;
  if (&document == app.workspace.experiment() && app.workspace.syntax_error()) {
    marks = {*app.workspace.syntax_error()};
  } else if (app.runner.result()) {
    std::ranges::copy_if(app.runner.result()->problems, std::back_inserter(marks),
                         [&](const Diagnostic& mark) { return mark.where.file == document.path; });
    stale = app.runner.stale(app.workspace);
  }
  Editor& editor = app.editors.by_document[document.id];
  if (!app.dialog && std::exchange(app.editor_wants_focus, false)) {
    editor.focus();
  }
  if (std::optional<std::string> edited = editor.draw(document, marks, stale)) {
    // Ahead of any command from the same frame, which must see it.
    app.deferred.emplace(app.deferred.begin(), [&app, &document, bytes = std::move(*edited)] {
      app.workspace.edit(document, bytes);
    });
  }
}

}  // namespace

void draw_documents_panel(App& app) {
  if (!ImGui::BeginTabBar("documents", ImGuiTabBarFlags_DrawSelectedOverline)) {
    return;
  }
  for (const Document& document : app.workspace.documents()) {
    const std::string label =
        fmt::format("{}{}###{}", document.name(), document.modified() ? " •" : "", document.id);
    const bool wanted = app.wanted_document == document.id;
    const bool shown =
        ImGui::BeginTabItem(label.c_str(), nullptr, wanted ? ImGuiTabItemFlags_SetSelected : 0);
    tooltip(document.path);
    if (shown) {
      app.wanted_document = wanted ? 0 : app.wanted_document;
      draw_document(app, document);
      ImGui::EndTabItem();
    }
  }
  ImGui::EndTabBar();
}

}  // namespace kernelpad::gui

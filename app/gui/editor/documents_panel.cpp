#include <fmt/format.h>

#include "actions.h"
#include "editor/documents.h"
#include "editor/editor_window.h"
#include "editor/headers.h"
#include "model/text/indentation.h"
#include "panels/panels.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using namespace editing;

std::string tab_label(const Document& document) {
  // ImGui would cut the name at "##", so a space of no width goes between them.
  std::string name = document.name() + (document.modified() ? " •" : "");
  for (size_t at = name.find("##"); at != std::string::npos; at = name.find("##", at)) {
    name.insert(at + 1, "\u200B");
  }
  return fmt::format("{}###{}", name, document.id);
}

// The bar only shows which tab is in front: left to itself, it would change a frame late, and the
// keys in that frame would go to the wrong document.
void draw_tab(App& app, const Document& document) {
  const ImGuiTabItemFlags flags =
      ImGuiTabItemFlags_NoPushId | ImGuiTabItemFlags_NoAssumedClosure |
      ImGuiTabItemFlags_NoTooltip |
      (app.editors.shown == document.id ? ImGuiTabItemFlags_SetSelected : 0);
  bool open = true;
  if (ImGui::BeginTabItem(tab_label(document).c_str(), can_close(app, document) ? &open : nullptr,
                          flags)) {
    ImGui::EndTabItem();
  }
  if (ImGui::IsItemActivated()) {
    app.editors.shown = document.id;
    app.editors.by_document[document.id].focus();
  }
  tooltip(document.path);
  if (!open) {
    app.deferred.emplace_back([&app, &document] { close_document(app, document); });
  }
}

// The most useful first.
std::vector<std::string> facts_about(const Text& text) {
  const Content& content = text.content();
  std::vector<std::string> facts = {
      fmt::format("Ln {}, Col {}", text.cursor_line() + 1, content.column_at(text.cursor()) + 1)};
  if (content.has_mixed_line_ends()) {
    facts.emplace_back("LF and CRLF");
  } else if (content.line_end(0) != "\n") {
    facts.emplace_back("CRLF");
  }
  if (content.has_byte_order_mark()) {
    facts.emplace_back("BOM");
  }
  const std::string unit = indent_unit(content);
  facts.push_back(unit == "\t" ? "Tabs" : counted(unit.size(), "space"));
  return facts;
}

// As many as fit, at the right.
void paint_facts(const Text& text, const ImRect& room) {
  std::string line;
  for (const std::string& fact : facts_about(text)) {
    const std::string longer = line.empty() ? fact : fmt::format("{} · {}", line, fact);
    if (text_width(longer) > room.GetWidth()) {
      break;
    }
    line = longer;
  }
  ImGui::GetWindowDrawList()->AddText(
      {room.Max.x - text_width(line), room.Min.y + ImGui::GetStyle().FramePadding.y},
      color(Tone::faint), line.c_str());
}

// Returns the part of the bar that is left over.
ImRect draw_tabs(App& app) {
  if (!ImGui::BeginTabBar("documents", ImGuiTabBarFlags_DrawSelectedOverline)) {
    return {};
  }
  for (const Document& document : app.workspace.documents()) {
    draw_tab(app, document);
  }
  draw_headers_menu(app);
  const ImGuiTabBar& bar = *ImGui::GetCurrentTabBar();
  const ImRect spare(bar.BarRect.Min + ImVec2(bar.WidthAllTabs + em(), 0),
                     bar.BarRect.Max - ImVec2(em(0.4F), 0));
  ImGui::EndTabBar();
  return spare;
}

}  // namespace

void draw_documents_panel(App& app) {
  follow_documents(app);
  const ImRect spare = draw_tabs(app);
  if (const Document* document = shown_document(app)) {
    draw_editor(app, *document);
    paint_facts(view_of(app, *document).code.text, spare);
  } else {
    const Document& image =
        *std::ranges::find(app.workspace.documents(), app.editors.shown, &Document::id);
    empty_state(fmt::format("{} holds {} of compiled code, which is not text.", image.name(),
                            byte_size(image.bytes.size())));
    app.cursor = {image.path};
    app.editors.have_keyboard = false;
  }
  take_window_keys(app);
}

}  // namespace kernelpad::gui

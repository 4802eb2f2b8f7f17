#include <cmath>
#include <utility>

#include "actions.h"
#include "code/code_bar.h"
#include "code/resources.h"
#include "compile/explain/explain.h"
#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// Dims what is drawn for as long as it lives, unless that is fresh.
class Dimming {
 public:
  explicit Dimming(bool fresh) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, fresh ? 1 : ImGui::GetStyle().DisabledAlpha);
  }
  ~Dimming() { ImGui::PopStyleVar(); }
  Dimming(const Dimming&) = delete;
  Dimming& operator=(const Dimming&) = delete;
};

// Why the code is missing or old.
std::string state_of(const App& app, const ShownCode& shown) {
  const std::optional<Progress>& progress = app.runner.progress();
  if (app.code_views.store.compiling() || (progress && progress->stage == Stage::compiling)) {
    return "Compiling…";
  }
  if (progress) {
    return "Waiting for the run to end…";
  }
  const std::optional<Result>& result = app.runner.result();
  if (result && result->report.status == Status::compile_error &&
      !app.runner.stale(app.workspace)) {
    return "Mend the errors under Problems.";
  }
  if (!shown.failure.empty()) {
    return shown.failure;
  }
  return app.settings.live ? "Updating…" : "Press F7 to compile.";
}

// A SASS instruction is explained by the PTX that it was made from.
std::string explanation_of(const CodeHover& hover, const Code& code) {
  if (hover.column >= hover.line.text.size()) {
    return {};
  }
  if (hover.line.offset < 0) {
    return compile::explain_ptx(hover.line.text, hover.column);
  }
  const std::string ptx = code.ptx_line(hover.line.ptx_line);
  const std::string meaning = compile::explain_ptx(ptx);
  return meaning.empty() ? "" : "From PTX: " + meaning;
}

// Draws the lists of one tab, and links them to each other and to the source.
class Panes {
 public:
  explicit Panes(App& app)
      : app_(app),
        marks_{app.cursor, std::exchange(app.linked_line, {}),
               std::exchange(app.code_views.hovered_ptx_line, 0)} {}

  void draw_ptx(const ShownCode& shown, ImVec2 size) {
    const CodeText* text = shown.code != nullptr ? &shown.code->ptx(app_.code_views.raw) : nullptr;
    draw("ptx", app_.code_views.ptx_list, shown, text, size, "This image holds no PTX.");
  }

  void draw_sass(const ShownCode& shown, ImVec2 size) {
    const CodeText* text = shown.code != nullptr ? &shown.code->sass(app_.code_views.raw) : nullptr;
    const std::string problem = shown.code != nullptr ? shown.code->assembly().problem : "";
    draw("sass", app_.code_views.sass_list, shown, text, size,
         problem.empty() ? "There is no SASS until the source has a kernel." : problem);
  }

 private:
  void draw(const char* id, CodeList& list, const ShownCode& shown, const CodeText* text,
            ImVec2 size, const std::string& if_empty) {
    if (text == nullptr || text->lines.empty()) {
      ImGui::BeginChild(id, size);
      empty_state(shown.fresh ? if_empty : state_of(app_, shown));
      ImGui::EndChild();
      return;
    }
    // Old code has the line numbers of old text.
    std::optional<CodeHover> hover;
    {
      const Dimming dimming(shown.fresh);
      hover = list.draw(id, size, *text, shown.fresh ? marks_ : CodeMarks());
    }
    if (hover) {
      tooltip(explanation_of(*hover, *shown.code));
    }
    if (hover && shown.fresh) {
      link(*hover);
    }
  }

  void link(const CodeHover& hover) {
    app_.code_views.hovered_ptx_line = hover.line.ptx_line;
    if (hover.line.sources.empty()) {
      return;
    }
    const Location where = source_of(hover.line, app_.cursor.file);
    app_.linked_line = where;
    if (hover.clicked) {
      app_.deferred.emplace_back([&app = app_, where] { show_location(app, where); });
    }
  }

  App& app_;
  CodeMarks marks_;  // as the mouse left them in the last frame
};

// Floats over the foot of the panel, so that the code does not move when it comes and goes.
void draw_stale_notice(const std::string& state) {
  const std::string words = "Stale. " + state;
  const ImVec2 padding = {em(0.5F), em(0.25F)};
  const float wrap = ImGui::GetWindowWidth() - em(3);
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap) + padding * 2;
  ImGui::SetCursorScreenPos(ImGui::GetWindowPos() + ImGui::GetWindowSize() - size -
                            ImVec2(em(1.3F), em(1.3F)));
  begin_panel("stale", size, Tone::control, padding);
  ImGui::PushTextWrapPos(padding.x + wrap);
  text(words, Tone::warning);
  ImGui::PopTextWrapPos();
  ImGui::EndChild();
}

bool fits_side_by_side() {
  return ImGui::GetContentRegionAvail().x > em(42);
}

void draw_both(Panes& panes, const ShownCode& ptx, const ShownCode& sass) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool side_by_side = fits_side_by_side();
  const ImVec2 half = (room - ImGui::GetStyle().ItemSpacing) / 2;
  panes.draw_ptx(ptx, side_by_side ? ImVec2(std::floor(half.x), 0) : ImVec2(0, std::floor(half.y)));
  if (side_by_side) {
    ImGui::SameLine();
  } else {
    ImGui::Separator();
  }
  panes.draw_sass(sass, {});
}

void draw_code(App& app, Panes& panes, CodeTab tab) {
  CodeStore& store = app.code_views.store;
  draw_code_bar(app);
  const ShownCode shown = tab == CodeTab::ptx ? store.ptx(app.workspace, app.runner)
                                              : store.sass(app.workspace, app.runner);
  // Two lists need the room more than the figures do.
  const bool has_room = ImGui::GetContentRegionAvail().y > em(26) || fits_side_by_side();
  if (shown.code != nullptr && (tab == CodeTab::sass || (tab == CodeTab::both && has_room))) {
    const Dimming dimming(shown.fresh);
    draw_resources(app, *shown.code, store.architecture());
  }
  ImGui::Separator();
  if (tab == CodeTab::ptx) {
    panes.draw_ptx(shown, {});
  } else if (tab == CodeTab::sass) {
    panes.draw_sass(shown, {});
  } else {
    draw_both(panes, store.ptx(app.workspace, app.runner), shown);
  }
  if (shown.code != nullptr && !shown.fresh) {
    draw_stale_notice(state_of(app, shown));
  }
}

}  // namespace

void draw_code_panel(App& app) {
  app.code_views.store.follow(app.workspace, app.runner);
  Panes panes(app);
  if (!ImGui::BeginTabBar("code", ImGuiTabBarFlags_DrawSelectedOverline)) {
    return;
  }
  const std::optional<CodeTab> wanted = std::exchange(app.wanted_code_tab, std::nullopt);
  for (const auto& [tab, name] : {std::pair{CodeTab::ptx, "PTX"},
                                  {CodeTab::sass, "SASS"},
                                  {CodeTab::both, "Both"},
                                  {CodeTab::buffers, "Buffers"}}) {
    if (!ImGui::BeginTabItem(name, nullptr, wanted == tab ? ImGuiTabItemFlags_SetSelected : 0)) {
      continue;
    }
    app.code_views.shows_both = tab == CodeTab::both;
    if (tab == CodeTab::buffers) {
      draw_buffers_panel(app);
    } else {
      draw_code(app, panes, tab);
    }
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

}  // namespace kernelpad::gui

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "results/tabs.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void paint_text(ImVec2 place, std::string_view words, Tone tone, Face face) {
  const float height = ImGui::GetFontSize();
  const UsingFace used(face);
  place.y += std::floor((height - ImGui::GetFontSize()) / 2);
  ImGui::GetWindowDrawList()->AddText(place, ImGui::GetColorU32(color(tone)), words.data(),
                                      words.data() + words.size());
}

// `letter` is the width of a column.
float paint_row(const LogRow& row, ImVec2 place, float letter) {
  float width = 0;
  for (const LogCell& cell : row) {
    const float x = static_cast<float>(cell.column) * letter;
    const auto paint = [&](Tone tone, Face face) {
      paint_text(place + ImVec2(x, 0), cell.text, tone, face);
      width = x + (face == Face::code ? text_width(cell.text) : 0);
    };
    switch (cell.role) {
      case LogCell::Role::step:
        paint(Tone::text, Face::strong);
        break;
      case LogCell::Role::meaning:
        paint(Tone::dim, Face::regular);
        break;
      case LogCell::Role::function:
        paint(Tone::builtin, Face::code);
        break;
      case LogCell::Role::detail:
        paint(Tone::dim, Face::code);
        break;
      case LogCell::Role::value:
        paint(Tone::text, Face::code);
        break;
      case LogCell::Role::failure:
        paint(Tone::bad, Face::code);
        break;
    }
  }
  return width;
}

void draw_bar(App& app) {
  uint64_t calls = 0;
  double milliseconds = 0;
  for (const LoggedCall& call : app.runner.log()) {
    calls += call.count;
    milliseconds += call.ms;
  }
  ImGui::Checkbox("Show each call", &app.result_views.log_shows_calls);
  ImGui::SameLine(0, em());
  text(fmt::format("{} in {}", counted(calls, "call"), duration(milliseconds)), Tone::dim);
  align_right(button_width("Copy log"));
  if (ImGui::Button("Copy log")) {
    copy_log(app);
  }
}

}  // namespace

void copy_log(const App& app) {
  // Wide enough that nothing but a long list of options is broken.
  constexpr size_t columns = 160;
  ImGui::SetClipboardText(log_text(log_rows(app.runner.log(), {columns, true})).c_str());
}

void draw_log_tab(App& app, const Result& /*result*/) {
  const std::vector<LoggedCall>& calls = app.runner.log();
  if (calls.empty()) {
    empty_state("Press F5. Each call to the compiler and the device appears here, with its time.");
    return;
  }
  draw_bar(app);
  const UsingFace face(Face::code);
  const float letter = ImGui::GetFontBaked()->GetCharAdvance('m');
  const float room = std::max(ImGui::GetContentRegionAvail().x - em(1.25F), 0.0F);
  ResultViews& views = app.result_views;
  const ResultViews::LogSource source = {
      app.runner.buffers_revision(),
      calls.size(),
      {static_cast<size_t>(room / letter), views.log_shows_calls}};
  if (source != views.log_source) {
    views.log_source = source;
    views.log_rows = log_rows(calls, source.layout);
    views.log_view.clear_selection();
  }
  const std::span<const LogRow> rows = views.log_rows;
  const auto paint = [&](int64_t row, ImVec2 place) { return paint_row(rows[row], place, letter); };
  if (const std::optional<RowRange> copied = views.log_view.draw(std::ssize(rows), paint)) {
    ImGui::SetClipboardText(log_text(rows.first(copied->end).subspan(copied->first)).c_str());
  }
}

}  // namespace kernelpad::gui

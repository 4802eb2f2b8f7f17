#include <algorithm>
#include <chrono>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "model/form/output_text.h"
#include "results/tabs.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::microseconds indexing_per_frame(1500);

Tone tone_of(Piece::Kind kind) {
  if (kind == Piece::Kind::plain) {
    return Tone::text;
  }
  return kind == Piece::Kind::escape ? Tone::number : Tone::dim;
}

float paint_row(const OutputIndex& index, int64_t row, ImVec2 place) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const std::string number = std::to_string(index.line_of(row) + 1);
  float x = text_width(std::to_string(index.lines()));
  list->AddText(place + ImVec2(x - text_width(number), 0), ImGui::GetColorU32(color(Tone::faint)),
                number.c_str());
  x += em();
  for (const Piece& piece : row_pieces(index, row)) {
    const ImVec2 corner = place + ImVec2(x, 0);
    const ImVec2 size =
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, piece.text.c_str());
    if (piece.matches) {
      list->AddRectFilled(corner, corner + size, color(Tone::warning, 0.35F), em(0.15F));
    }
    list->AddText(corner, ImGui::GetColorU32(color(tone_of(piece.kind))), piece.text.c_str());
    x += size.x;
  }
  return x;
}

std::string count_text(const OutputIndex& index) {
  const std::string lines = counted(index.lines(), "line");
  const std::string count =
      index.filter().empty() ? lines : fmt::format("{} of {}", grouped(index.rows()), lines);
  return index.complete() ? count : count + " so far…";
}

void copy_later(App& app, RowRange rows) {
  app.deferred.emplace_back([&app, rows] { copy_output(app, rows); });
}

void draw_bar(App& app, bool truncated) {
  ResultViews& views = app.result_views;
  const OutputIndex& index = views.output;
  ImGui::SetNextItemWidth(std::min(em(14), ImGui::GetContentRegionAvail().x / 3));
  ImGui::SetNextItemShortcut(ImGuiMod_Ctrl | ImGuiKey_F);
  if (ImGui::InputTextWithHint("##filter", "Filter", &views.filter)) {
    views.output.set_filter(views.filter);
    views.output_view = {};
  }
  ImGui::SameLine();
  text(count_text(index), Tone::dim);

  const RowRange selected = views.output_view.selection();
  const std::string some =
      fmt::format("Copy {}###some", counted(selected.end - selected.first, "line"));
  const char* all = index.filter().empty() ? "Copy all" : "Copy matches";
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  align_right(button_width(all) + (selected.end > 0 ? button_width(some.c_str()) + gap : 0));
  if (selected.end > 0) {
    if (ImGui::Button(some.c_str())) {
      copy_later(app, selected);
    }
    ImGui::SameLine();
  }
  ImGui::BeginDisabled(index.rows() == 0);
  if (ImGui::Button(all)) {
    copy_later(app, {0, INT64_MAX});
  }
  ImGui::EndDisabled();
  if (truncated) {
    text("Some of the output may have been lost.", Tone::warning);
  }
}

}  // namespace

void follow_output(App& app) {
  ResultViews& views = app.result_views;
  const std::string_view output = app.runner.output();
  const std::string_view known = views.output.text();
  if (output.data() != known.data() || output.size() != known.size() ||
      views.output_run != app.runner.buffers_revision()) {
    views.output = OutputIndex(output);
    views.output.set_filter(views.filter);
    views.output_run = app.runner.buffers_revision();
    views.output_view = {};
  }
  if (views.output.complete()) {
    return;
  }
  const auto deadline = Clock::now() + indexing_per_frame;
  while (!views.output.complete() && Clock::now() < deadline) {
    views.output.advance();
  }
  app.deferred.emplace_back([] {});  // any action keeps the frames coming
}

void copy_output(App& app, RowRange rows) {
  follow_output(app);
  OutputIndex& index = app.result_views.output;
  while (!index.complete()) {
    index.advance();
  }
  ImGui::SetClipboardText(copied_rows(index, rows.first, std::min(rows.end, index.rows())).c_str());
}

void draw_output_tab(App& app, const Result& result) {
  ResultViews& views = app.result_views;
  const OutputIndex& index = views.output;
  if (index.text().empty()) {
    empty_state(result.report.printf_truncated ? "The output may have been lost."
                                               : "What a kernel prints with printf appears here.");
    return;
  }
  draw_bar(app, result.report.printf_truncated);
  if (index.rows() == 0 && index.complete()) {
    empty_state("No line has that text. Clear the filter to see them all.");
    return;
  }
  const UsingFace face(Face::code);
  const auto paint = [&](int64_t row, ImVec2 place) { return paint_row(index, row, place); };
  if (const std::optional<RowRange> copied = views.output_view.draw(index.rows(), paint)) {
    copy_later(app, *copied);
  }
}

}  // namespace kernelpad::gui

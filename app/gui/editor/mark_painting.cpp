#include "editor/mark_painting.h"

#include <ranges>

#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui::editing {
namespace {

// The worst first.
std::vector<const Mark*> marks_on(const View& view, const Row& row) {
  std::vector<const Mark*> found;
  for (const Mark& mark : view.code.text.marks()) {
    if (row.range().touches(mark.range.begin)) {
      found.push_back(&mark);
    }
  }
  std::ranges::stable_sort(found, std::greater(), &Mark::severity);
  return found;
}

ImU32 shade_of(const View& view, const Mark& mark, float opacity) {
  return color(tone_of(mark.severity), view.marks_stale ? opacity * 0.5F : opacity);
}

// Returns where it begins.
float paint_message(const View& view, const Row& row, const std::vector<const Mark*>& marks) {
  const UsingFace face(Face::regular);
  const ImVec2 pen = row.pen_at(row.range().end) + ImVec2(em(1.5F), 0);
  std::string words(first_line(marks.front()->message));
  if (marks.size() > 1) {
    words += " (+" + std::to_string(marks.size() - 1) + ")";
  }
  if (pen.x + em(2) < row.box().Max.x && row.range().end >= row.visible().begin) {
    const ImVec2 start(std::max(pen.x, row.box().Min.x), pen.y);
    ImGui::PushStyleColor(ImGuiCol_Text, shade_of(view, *marks.front(), 1));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start, row.box().Max, row.box().Max.x,
                              words.data(), words.data() + words.size(), nullptr);
    ImGui::PopStyleColor();
  }
  return pen.x;
}

void show_whole_messages(const View& view, const std::vector<const Mark*>& marks) {
  if (!ImGui::BeginItemTooltip()) {
    return;
  }
  {
    const UsingFace face(Face::regular);
    ImGui::PushTextWrapPos(em(34));
    for (const Mark* mark : marks) {
      gui::text(icon::dot, tone_of(mark->severity));
      ImGui::SameLine();
      gui::text(mark->message);
    }
    if (view.marks_stale) {
      gui::text("From before the last change.", Tone::dim);
    }
    ImGui::PopTextWrapPos();
  }
  ImGui::EndTooltip();
}

}  // namespace

void paint_mark_band(const View& view, const Row& row, const ImRect& band) {
  const std::vector<const Mark*> marks = marks_on(view, row);
  if (!marks.empty()) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(band.Min, band.Max, shade_of(view, *marks.front(), 0.1F));
    list.AddCircleFilled({band.Min.x + em(0.55F), band.GetCenter().y}, em(0.22F),
                         shade_of(view, *marks.front(), 1));
  }
}

void paint_marks(const View& view, const Row& row) {
  const std::vector<const Mark*> marks = marks_on(view, row);
  if (marks.empty()) {
    return;
  }
  const ImVec2 mouse = ImGui::GetMousePos();
  bool pointed_at = mouse.x >= paint_message(view, row, marks) || mouse.x < row.box().Min.x;
  for (const Mark* mark : std::views::reverse(marks)) {
    row.paint_squiggle(mark->range, shade_of(view, *mark, 1));
    pointed_at = pointed_at || row.box_of(mark->range).Contains(mouse);
  }
  if (pointed_at && mouse.y >= row.box().Min.y && mouse.y < row.box().Max.y && !view.mouse_rests &&
      !ImGui::IsItemActive()) {
    show_whole_messages(view, marks);
  }
}

}  // namespace kernelpad::gui::editing

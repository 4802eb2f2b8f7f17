#include "editor/completion_list.h"

#include <utility>

#include "widgets/basics.h"

namespace kernelpad::gui::editing {
namespace {

constexpr int most_rows = 7;

// The suggestions in view, and below them a row that names the keys.
struct List {
  ImRect box;
  int first = 0;
  int rows = 0;
  float row_height = 0;

  ImRect row(int index) const {
    const float top = box.Min.y + static_cast<float>(index) * row_height;
    return {box.Min.x, top, box.Max.x, top + row_height};
  }
};

float width_of(const View& view) {
  const UsingFace face(Face::regular);
  float width = em(15);
  for (const Suggestion& suggestion : view.completion.suggestions) {
    const float name = static_cast<float>(suggestion.name.size()) * view.code.cell.x;
    width = std::max(width, name + text_width(suggestion.remark) + em(2.5F));
  }
  return std::min(width, view.code.box.GetWidth());
}

// Below the word, or above it if there is more room there and too little below.
List place_list(const View& view) {
  const TextArea& code = view.code;
  const ImVec2 word = code.position_of(code.text.cursor_line(),
                                       code.text.content().column_at(view.completion.word.begin));
  List list{.row_height = code.cell.y + em(0.15F)};
  const int wanted = std::min(static_cast<int>(view.completion.suggestions.size()), most_rows);
  const int fit_below = static_cast<int>((code.box.Max.y - word.y - code.cell.y) / list.row_height);
  const int fit_above = static_cast<int>((word.y - code.box.Min.y) / list.row_height);
  const bool below = fit_below > wanted || fit_below >= fit_above;
  list.rows = std::clamp((below ? fit_below : fit_above) - 1, 1, wanted);
  list.first = std::max(view.completion.chosen + 1 - list.rows, 0);

  const ImVec2 size(width_of(view), static_cast<float>(list.rows + 1) * list.row_height);
  const ImVec2 corner(std::min(word.x - em(0.5F), code.box.Max.x - size.x),
                      below ? word.y + code.cell.y : word.y - size.y);
  list.box = {corner, corner + size};
  return list;
}

void paint_words(const ImRect& row, std::string_view words, Tone tone, bool at_right) {
  const float x = at_right ? row.Max.x - em(0.5F) - text_width(words) : row.Min.x + em(0.5F);
  ImGui::GetWindowDrawList()->AddText({x, row.GetCenter().y - ImGui::GetFontSize() / 2},
                                      color(tone), words.data(), words.data() + words.size());
}

}  // namespace

void click_in_completion(View& view) {
  if (!view.completion.is_open()) {
    return;
  }
  const List list = place_list(view);
  ImGui::SetCursorScreenPos(list.box.Min);
  if (ImGui::InvisibleButton("completion", list.box.GetSize())) {
    const auto row = static_cast<int>((ImGui::GetMousePos().y - list.box.Min.y) / list.row_height);
    if (row < list.rows) {
      view.completion.chosen = list.first + row;
      accept(view.code.text, std::exchange(view.completion, {}));
    }
  }
}

void paint_completion(const View& view) {
  const Completion& completion = view.completion;
  if (!completion.is_open()) {
    return;
  }
  const List list = place_list(view);
  const float rounding = ImGui::GetStyle().PopupRounding;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(list.box.Min, list.box.Max, color(Tone::panel), rounding);
  canvas.AddRect(list.box.Min, list.box.Max, color(Tone::hover), rounding);
  canvas.PushClipRect(list.box.Min, list.box.Max, true);
  for (int index = 0; index < list.rows; ++index) {
    const ImRect row = list.row(index);
    if (list.first + index == completion.chosen) {
      canvas.AddRectFilled(row.Min, row.Max,
                           color(Tone::accent, completion.engaged ? 0.35F : 0.18F), rounding);
    } else if (!view.mouse_rests && row.Contains(ImGui::GetMousePos())) {
      canvas.AddRectFilled(row.Min, row.Max, color(Tone::hover), rounding);
    }
    const Suggestion& suggestion = completion.suggestions[list.first + index];
    paint_words(row, suggestion.name, Tone::text, false);
    const UsingFace face(Face::regular);
    paint_words(row, suggestion.remark, Tone::dim, true);
  }
  const UsingFace face(Face::regular);
  const ImRect foot = list.row(list.rows);
  paint_words(foot, completion.engaged ? "Enter or Tab accepts" : "Tab accepts", Tone::faint,
              false);
  if (const size_t count = completion.suggestions.size(); std::cmp_greater(count, list.rows)) {
    paint_words(foot, std::to_string(completion.chosen + 1) + " of " + std::to_string(count),
                Tone::faint, true);
  }
  canvas.PopClipRect();
}

}  // namespace kernelpad::gui::editing

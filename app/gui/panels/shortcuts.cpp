#include "panels/shortcuts.h"

#include <algorithm>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

constexpr float column_width = 23;

// A heading has no keys.
struct Line {
  std::string name;
  std::string keys;
};

std::vector<Line> lines_of(const std::vector<Command>& table) {
  std::vector<Line> lines;
  std::string menu;
  for (const Command& command : table) {
    if (command.shortcuts.empty()) {
      continue;
    }
    if (std::exchange(menu, command.menu) != command.menu) {
      lines.push_back({menu});
    }
    lines.push_back({command.name, key_names(command)});
  }
  return lines;
}

void draw_line(const Line& line) {
  if (line.keys.empty()) {
    const UsingFace face(Face::strong);
    text(line.name, Tone::accent);
    return;
  }
  const float room = ImGui::GetContentRegionAvail().x;
  const float keys_width = std::min(text_width(line.keys), room * 0.65F);
  elided_text(line.name, Tone::text, room - keys_width - em(0.6F));
  align_right(keys_width);
  elided_text(line.keys, Tone::dim, keys_width);
}

void scroll_with_keys() {
  const auto count = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1.0F : 0.0F; };
  const float distance = em(2) * (count(ImGuiKey_DownArrow) - count(ImGuiKey_UpArrow)) +
                         em(12) * (count(ImGuiKey_PageDown) - count(ImGuiKey_PageUp));
  if (distance != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() + distance);
  }
}

std::optional<Answer> draw_shortcuts(const std::vector<Line>& lines) {
  const int columns =
      std::max(static_cast<int>(ImGui::GetContentRegionAvail().x / em(column_width)), 1);
  const size_t rows = (lines.size() + columns - 1) / columns + 1;
  const float height = static_cast<float>(rows) * ImGui::GetTextLineHeightWithSpacing() + em();
  ImGui::PushStyleVarX(ImGuiStyleVar_CellPadding, em());
  begin_panel("keys", {0, dialog_room(std::max(height / em(), 3.0F), 8)}, Tone::paper,
              {em(), em(0.5F)});
  scroll_with_keys();
  if (ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame)) {
    size_t rows_left = 0;
    for (const Line& line : lines) {
      // A heading never ends a column.
      if (rows_left == 0 || (rows_left == 1 && line.keys.empty())) {
        ImGui::TableNextColumn();
        rows_left = rows;
      }
      --rows_left;
      draw_line(line);
    }
    ImGui::EndTable();
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::Spacing();
  ImGui::Dummy({});
  if (draw_dialog_buttons({"Close"}) || ImGui::IsKeyPressed(ImGuiKey_Enter, false)) {
    return Answer();
  }
  return std::nullopt;
}

}  // namespace

Sheet shortcuts_dialog(const std::vector<Command>& table) {
  return {"Keyboard shortcuts", 3 * column_width + 5,
          [lines = lines_of(table)] { return draw_shortcuts(lines); }};
}

}  // namespace kernelpad::gui

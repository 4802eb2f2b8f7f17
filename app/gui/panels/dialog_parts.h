#pragma once

#include <string>
#include <string_view>

#include <imgui.h>

// What the dialogs with a list and a field have in common. The field keeps the keyboard throughout.
namespace kernelpad::gui {

struct FieldEvents {
  bool edited = false;
  bool entered = false;
  bool tabbed = false;
  int steps = 0;  // down the list, from the arrow and page keys
};

// Fills the line. `value` may be changed between frames. It starts all selected.
FieldEvents draw_dialog_field(const char* id, const char* hint, std::string& value);

// A region for rows. End it with ImGui::EndChild.
void begin_dialog_list(const char* id, ImVec2 size);

struct Row {
  std::string_view name;
  std::string_view remark;  // behind the name
  std::string_view right;   // at the right edge
  std::string_view below;   // on a second line
  bool selected = false;
  bool dim = false;
};

// Returns whether it was clicked.
bool draw_dialog_row(int id, const Row& row);

// Scrolls to the last item if it is out of view.
void reveal_item();

}  // namespace kernelpad::gui

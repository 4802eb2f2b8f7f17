#pragma once

#include <optional>
#include <string>
#include <vector>

#include <imgui.h>

#include "model/document.h"
#include "support/error.h"
#include "widgets/listing.h"

struct ImRect;

namespace kernelpad::gui {

// The view of one document: its text, line numbers and the marks of its problems.
class Editor {
 public:
  // Fills the rest of the panel. Returns the document's new bytes if the user has edited them.
  // `marks` are the problems in this document; `stale` says that they are older than its text.
  std::optional<std::string> draw(const Document& document, const std::vector<Diagnostic>& marks,
                                  bool stale);

  // Takes the keyboard at the next draw.
  void focus() { wants_focus_ = true; }
  // Also puts the cursor at a place, if its line is known.
  void jump_to(const Location& where);

 private:
  static int on_input(ImGuiInputTextCallbackData* data);
  void reload(const Document& document, ImGuiID field);
  void take_focus(ImGuiID field);
  bool draw_field(const ImRect& area);
  void scroll_sideways(const ImRect& area, bool follow_cursor);
  void paint(const ImRect& area, float gutter, const std::vector<Diagnostic>& marks, bool stale);

  std::string bytes_;  // the document's, as last seen
  std::string shown_;
  Listing listing_;
  int cursor_ = 0;  // in `shown_`
  bool has_keyboard_ = false;
  float scroll_x_ = 0;
  float widest_line_ = 0;  // of those in view
  bool wants_focus_ = false;
  std::optional<Location> jump_;
};

}  // namespace kernelpad::gui

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/text_area.h"
#include "model/document.h"
#include "model/text/completion.h"

namespace kernelpad::gui::editing {

// What is below the code, and which of the text areas the keys go to.
enum class Bar { none, find, replace, go_to_line };
enum class Field { code, query, replacement, line };

// All that the editor of one document holds.
struct View {
  explicit View(const Document& document);

  // Takes in a change that was made elsewhere as a step to undo, and stays on the same text.
  void follow(const Document& document);
  // Whether the text has changed since the document last had it.
  bool has_edits() const { return version_ != code.text.version(); }
  std::string take_edited_bytes();
  void ask_for_keyboard();
  void jump_to(const Location& where);

  // `hash` is that of the text which the problems were found in, or 0 for the text as it is now.
  void mark(std::vector<Diagnostic> found, uint64_t hash);

  TextArea& area(Field which);
  TextArea& focused() { return area(field); }
  const TextArea& focused() const;

  TextArea code;
  Completion completion;
  int widest_line = 0;  // of those in view, in cells
  bool wants_keyboard = false;
  bool wants_menu = false;
  bool menu_was_open = false;  // at the last draw
  bool mouse_rests = false;    // it has not moved since the last key, so it is not pointing

  Bar bar = Bar::none;
  Field field = Field::code;
  TextArea query;
  TextArea replacement;
  TextArea line;
  bool match_case = false;
  bool whole_word = false;
  std::string bar_remark;  // on the last action, until the next one

  // What the marks were made from.
  std::vector<Diagnostic> problems;
  uint64_t marked_hash = 0;
  uint64_t marked_revision = 0;
  bool marks_stale = false;

 private:
  uint64_t revision_;     // the document's
  uint64_t version_ = 0;  // the text's
  ImGuiID gesture_ = 0;   // the widget that made the last outside change, while it stays active
};

// A text field stays active when the focus moves within the window, and would get the keys too.
void end_other_text_input();

}  // namespace kernelpad::gui::editing

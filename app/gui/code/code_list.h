#pragma once

#include <optional>
#include <string>

#include "code/code.h"

namespace kernelpad::gui {

// What a list is to mark.
struct CodeMarks {
  Location cursor;   // the lines that came from here, which are also scrolled into view
  Location kin;      // more faintly, those that came from here
  int ptx_line = 0;  // outlined and scrolled into view: this line of PTX, or what was made from it
};

// The line under the mouse.
struct CodeHover {
  CodeLine line;
  size_t column = 0;  // past the line's end if the mouse is not on its text
  bool clicked = false;
};

// A scrolling view of PTX or SASS, in which whole lines can be selected and copied.
class CodeList {
 public:
  std::optional<CodeHover> draw(const char* id, ImVec2 size, const CodeText& text,
                                const CodeMarks& marks);

 private:
  struct Geometry {
    ImVec2 origin;  // of the first row, on the screen
    float row_height = 0;
    float letter_width = 0;
    float gutter_width = 0;
  };

  void follow(const CodeText& text, const CodeMarks& marks, const Geometry& geometry);
  std::optional<CodeHover> take_mouse(const CodeText& text, const Geometry& geometry);
  void take_commands(const CodeText& text);
  void paint_row(const CodeText& text, int row, const CodeMarks& marks,
                 const Geometry& geometry) const;
  bool is_selected(int row) const;
  std::string selected_text(const CodeText& text) const;

  size_t text_bytes_ = 0;  // tells when the text is another
  CodeMarks followed_;
  int anchor_ = -1;  // the selection runs from this row to `end_`; -1 for none
  int end_ = -1;
  int pressed_ = -1;
};

}  // namespace kernelpad::gui

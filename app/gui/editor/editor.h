#pragma once

#include <memory>
#include <optional>

#include "model/document.h"
#include "support/error.h"

namespace kernelpad::gui {

namespace editing {
struct View;
}

// One document's editor, as the rest of the window sees it.
class Editor {
 public:
  Editor();
  ~Editor();

  // Takes the keyboard at the next draw.
  void focus();
  // Also puts the cursor at a place, if its line is known.
  void jump_to(const Location& where);

  // Brought up to date with the document and with the requests above.
  editing::View& view_of(const Document& document);
  // Null until `view_of` has been called.
  const editing::View* view() const { return view_.get(); }

 private:
  std::unique_ptr<editing::View> view_;
  bool wants_focus_ = false;
  std::optional<Location> jump_;
};

}  // namespace kernelpad::gui

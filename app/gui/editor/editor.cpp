#include "editor/editor.h"

#include <utility>

#include "editor/view.h"

namespace kernelpad::gui {

Editor::Editor() = default;
Editor::~Editor() = default;

void Editor::focus() {
  wants_focus_ = true;
  editing::end_other_text_input();
}

void Editor::jump_to(const Location& where) {
  focus();
  jump_ = where;
}

editing::View& Editor::view_of(const Document& document) {
  if (!view_) {
    view_ = std::make_unique<editing::View>(document);
  }
  view_->follow(document);
  view_->wants_keyboard |= std::exchange(wants_focus_, false);
  if (const std::optional<Location> where = std::exchange(jump_, std::nullopt)) {
    view_->jump_to(*where);
  }
  return *view_;
}

}  // namespace kernelpad::gui

#include "editor/view.h"

#include <array>
#include <utility>

namespace kernelpad::gui::editing {
namespace {

// In the order of Field.
constexpr std::array areas = {&View::code, &View::query, &View::replacement, &View::line};

}  // namespace

View::View(const Document& document)
    : code{Text(document.bytes, language_of(document.path))}, revision_(document.revision) {}

void View::follow(const Document& document) {
  Text& text = code.text;
  if (gesture_ != ImGui::GetActiveID()) {
    gesture_ = 0;
  }
  if (std::exchange(revision_, document.revision) == document.revision ||
      document.bytes == text.bytes()) {
    return;
  }
  // All that one drag of a slider does, or one visit to a field, is undone together.
  if (std::exchange(gesture_, ImGui::GetActiveID()) == 0) {
    text.end_step();
  }
  const Change change = difference(text.bytes(), document.bytes);
  const int first = std::min(static_cast<int>(code.top), text.content().line_count() - 1);
  const size_t corner = text.content().line_range(first).begin;
  text.edit(change, Stroke::outside);
  if (first > 0) {
    code.top += text.content().line_at(followed(corner, change, Side::after)) - first;
  }
  version_ = text.version();
  completion = {};
}

std::string View::take_edited_bytes() {
  version_ = code.text.version();
  return code.text.bytes();
}

void View::jump_to(const Location& where) {
  field = Field::code;
  completion = {};
  if (where.line > 0) {
    code.text.place_cursor(offset_of(code.text.content(), where));
    code.reveal = Reveal::centred;
  }
}

void View::mark(std::vector<Diagnostic> found, uint64_t hash) {
  problems = std::move(found);
  const std::optional<Content> past =
      hash != 0 && !problems.empty() ? code.text.recall(hash) : std::nullopt;
  std::vector<Mark> marks;
  marks.reserve(problems.size());
  for (const Diagnostic& problem : problems) {
    marks.push_back(mark_of(past ? *past : code.text.content(), problem));
  }
  if (past) {
    editing::follow(marks, difference(past->bytes(), code.text.bytes()));
  }
  code.text.set_marks(std::move(marks));
}

TextArea& View::area(Field which) {
  return this->*areas[static_cast<size_t>(which)];
}

const TextArea& View::focused() const {
  return this->*areas[static_cast<size_t>(field)];
}

void end_other_text_input() {
  if (ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr) {
    ImGui::ClearActiveID();
  }
}

void View::ask_for_keyboard() {
  wants_keyboard = true;
  end_other_text_input();
}

}  // namespace kernelpad::gui::editing

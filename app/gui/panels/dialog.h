#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace kernelpad::gui {

// How a dialog was closed: with something to do, or with an empty function.
using Answer = std::function<void()>;

// Enter takes the first choice, which must lose nothing.
struct Question {
  struct Choice {
    std::string label;
    Answer answer;
  };

  std::string title;
  std::string message;
  std::vector<Choice> choices;
  Answer on_escape;
};

// A dialog that draws all that is below its title. Escape closes it.
struct Sheet {
  std::string title;
  float width = 0;  // in text heights
  std::function<std::optional<Answer>()> draw;
  bool closes_on_outside_click = true;
};

using Dialog = std::variant<Question, Sheet>;

const std::string& title_of(const Dialog& dialog);

// Draws the dialog, if there is one, over everything else. Returns its answer once it has closed.
std::optional<Answer> draw_dialog(std::optional<Dialog>& dialog);

// Ends the line of the last item, at the right. Returns the index of the button that was pressed.
// The first is the usual choice.
std::optional<size_t> draw_dialog_buttons(const std::vector<std::string>& labels);

// As much of `wanted` as the window leaves a dialog whose other parts take `taken`, both in text
// heights. The result is in pixels.
float dialog_room(float wanted, float taken);

}  // namespace kernelpad::gui

#include "editor/keys.h"

#include <utility>

#include "editor/find_bar.h"
#include "model/text/characters.h"
#include "model/text/edits.h"
#include "model/text/indentation.h"

namespace kernelpad::gui::editing {
namespace {

// A key, with the modifiers that were held.
struct Press {
  ImGuiKey key;
  ImGuiKeyChord modifiers;

  ImGuiKeyChord chord() const { return key | modifiers; }
  bool ctrl() const { return (modifiers & ImGuiMod_Ctrl) != 0; }
  bool shift() const { return (modifiers & ImGuiMod_Shift) != 0; }
};

std::optional<Motion> motion_of(Press press) {
  switch (press.key) {
    case ImGuiKey_LeftArrow:
    case ImGuiKey_Backspace:
      return press.ctrl() ? Motion::word_left : Motion::left;
    case ImGuiKey_RightArrow:
    case ImGuiKey_Delete:
      return press.ctrl() ? Motion::word_right : Motion::right;
    case ImGuiKey_Home:
      return press.ctrl() ? Motion::top : Motion::home;
    case ImGuiKey_End:
      return press.ctrl() ? Motion::bottom : Motion::end;
    default:
      return std::nullopt;
  }
}

// Each of these returns whether the key was for it.

bool press_in_completion(View& view, Press press) {
  Completion& completion = view.completion;
  if (!completion.is_open() || press.modifiers != 0) {
    return false;
  }
  const bool arrow = press.key == ImGuiKey_UpArrow || press.key == ImGuiKey_DownArrow;
  if (arrow && completion.suggestions.size() > 1) {
    completion.choose_next(press.key == ImGuiKey_DownArrow ? 1 : -1);
  } else if (press.key == ImGuiKey_Tab || (press.key == ImGuiKey_Enter && completion.engaged)) {
    accept(view.code.text, std::exchange(completion, {}));
    view.code.reveal = Reveal::nearest;
  } else if (press.key == ImGuiKey_Escape) {
    completion = {};
  } else {
    return false;
  }
  return true;
}

bool press_binding(View& view, Press press) {
  for (const Binding& binding : bindings()) {
    if (std::ranges::count(binding.keys, press.chord()) > 0 &&
        (view.field == Field::code || binding.reach != Binding::Reach::code)) {
      run_binding(binding, view);
      return true;
    }
  }
  return false;
}

bool press_motion(View& view, Press press) {
  const std::optional<Motion> motion = motion_of(press);
  if (!motion) {
    return false;
  }
  const Completion before = std::exchange(view.completion, {});
  Text& text = view.focused().text;
  if (press.key == ImGuiKey_Backspace || press.key == ImGuiKey_Delete) {
    erase(text, *motion);
  } else {
    move(text, *motion, press.shift());
  }
  if (before.is_open() && press.key == ImGuiKey_Backspace && text.cursor() > before.word.begin) {
    view.completion = complete(text, before.engaged);
  }
  view.focused().reveal = Reveal::nearest;
  return true;
}

void press_in_code(View& view, Press press) {
  TextArea& code = view.code;
  const bool down = press.key == ImGuiKey_DownArrow || press.key == ImGuiKey_PageDown;
  const int direction = down ? 1 : -1;
  if (press.key == ImGuiKey_UpArrow || press.key == ImGuiKey_DownArrow) {
    if (press.ctrl()) {
      code.top += direction;
      return;
    }
    move_by_lines(code.text, direction, press.shift());
  } else if (press.key == ImGuiKey_PageUp || press.key == ImGuiKey_PageDown) {
    const int lines = direction * std::max(static_cast<int>(code.rows()) - 1, 1);
    move_by_lines(code.text, lines, press.shift());
    code.top += lines;
  } else if (press.key == ImGuiKey_Enter && !press.ctrl()) {
    break_line(code.text);
  } else if (press.chord() == ImGuiKey_Tab) {
    press_tab(code.text);
  } else if (press.chord() == ImGuiKey_Escape) {
    code.text.place_cursor(code.text.cursor());
    return;
  } else {
    return;
  }
  view.completion = {};
  code.reveal = Reveal::nearest;
}

void take_press(View& view, ImGuiKey key) {
  const Press press{key == ImGuiKey_KeypadEnter ? ImGuiKey_Enter : key, ImGui::GetIO().KeyMods};
  view.mouse_rests = view.mouse_rests || !ImGui::IsLRModKey(key);
  const bool taken = press_in_completion(view, press) || press_in_bar(view, press.chord()) ||
                     press_binding(view, press) || press_motion(view, press);
  if (!taken && view.field == Field::code) {
    press_in_code(view, press);
  }
}

void take_character(View& view, unsigned code) {
  if (code < ' ' || code == 0x7F) {
    return;
  }
  char bytes[5] = {};
  ImTextCharToUtf8(bytes, code);
  type(view.focused().text, bytes);
  view.focused().reveal = Reveal::nearest;
  const bool engaged = view.completion.is_open() && view.completion.engaged;
  const bool in_name = view.field == Field::code && is_word_byte(bytes[0]);
  view.completion = in_name ? complete(view.code.text, engaged) : Completion{};
}

}  // namespace

void take_keys(View& view) {
  for (int index = ImGuiKey_Keyboard_BEGIN; index < ImGuiKey_Keyboard_END; ++index) {
    const auto key = static_cast<ImGuiKey>(index);
    const bool repeats = ImGui::IsKeyPressed(key, true) && !ImGui::IsKeyPressed(key, false);
    if (repeats) {
      take_press(view, key);
    }
  }
  for (const ImGuiInputEvent& event : GImGui->InputEventsTrail) {
    if (event.Type == ImGuiInputEventType_Text) {
      take_character(view, event.Text.Char);
    } else if (event.Type == ImGuiInputEventType_Key && event.Key.Down &&
               ImGui::IsKeyboardKey(event.Key.Key) && ImGui::IsKeyDown(event.Key.Key)) {
      take_press(view, event.Key.Key);  // a command that takes a key marks it as up
    }
    update_search(view);
  }
}

}  // namespace kernelpad::gui::editing

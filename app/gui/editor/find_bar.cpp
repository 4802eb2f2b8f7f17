#include "editor/find_bar.h"

#include <charconv>

#include <fmt/format.h>

#include "editor/row.h"
#include "model/text/edits.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui::editing {
namespace {

bool is_finding(const View& view) {
  return view.bar == Bar::find || view.bar == Bar::replace;
}

void focus_field(View& view, Field field) {
  view.field = field;
  select_all(view.focused().text);
}

void close_bar(View& view) {
  view.bar = Bar::none;
  view.field = Field::code;
}

void replace_one(View& view) {
  view.bar_remark.clear();
  view.completion = {};
  replace_match(view.code.text, view.replacement.text.bytes());
  view.code.reveal = Reveal::centred;
}

// "12" or "12:5".
std::optional<Location> parse_place(const std::string& typed) {
  Location where;
  const char* end = typed.data() + typed.size();
  std::from_chars_result read = std::from_chars(typed.data(), end, where.line);
  if (read.ptr != end && *read.ptr == ':') {
    read = std::from_chars(read.ptr + 1, end, where.column);
  }
  const bool valid = read.ec == std::errc() && read.ptr == end && where.line > 0;
  return valid ? std::optional(where) : std::nullopt;
}

void go_to_line(View& view) {
  if (const std::optional<Location> where =
          parse_place(std::string(trimmed(view.line.text.bytes())))) {
    close_bar(view);
    view.jump_to(*where);
  } else {
    view.bar_remark = "Type a line, such as 12 or 12:5";
  }
}

std::string match_count(const View& view) {
  const Search& search = view.code.text.search();
  if (!view.bar_remark.empty() || search.query().words.empty()) {
    return view.bar_remark;
  }
  const uint64_t count = search.matches().size();
  if (const std::optional<size_t> index = search.index_of(view.code.text.selection().range())) {
    return fmt::format("{} of {}", grouped(*index + 1), grouped(count));
  }
  return count == 0 ? "No matches" : counted(count, "match", "matches");
}

void draw_field(View& view, Field field, const char* hint, float width, bool has_keyboard) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImRect frame(corner, corner + ImVec2(std::max(width, em(4)), ImGui::GetFrameHeight()));
  const ImGuiStyle& style = ImGui::GetStyle();
  const bool focused = has_keyboard && view.field == field;
  TextArea& area = view.area(field);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(frame.Min, frame.Max, color(Tone::control), style.FrameRounding);
  if (focused) {
    list.AddRect(frame.Min, frame.Max, color(Tone::accent), style.FrameRounding);
  }
  if (area.text.bytes().empty()) {
    list.AddText(corner + style.FramePadding, color(Tone::dim), hint);
  }

  const UsingFace face(Face::code);
  const ImVec2 inset(style.FramePadding.x, ImFloor((frame.GetHeight() - cell_size().y) / 2));
  lay_out(area, {frame.Min + inset, frame.Max - inset});
  if (select_with_mouse(area, hint, frame, false)) {
    view.field = field;
  }
  list.PushClipRect(frame.Min + inset / 2, frame.Max - inset / 2, true);
  const Row row(area, 0);
  if (focused) {
    row.paint_selection(true);
    row.paint_cursor();
  }
  row.paint_characters();
  list.PopClipRect();
}

void draw_toggle(const char* label, std::string_view help, bool& on) {
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, on ? color(Tone::accent, 0.35F) : 0);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        on ? color(Tone::accent, 0.5F) : color(Tone::hover));
  ImGui::PushStyleColor(ImGuiCol_Text, color(on ? Tone::text : Tone::dim));
  if (ImGui::Button(label)) {
    on = !on;
  }
  ImGui::PopStyleColor(3);
  tooltip(help);
}

void draw_remark(std::string_view remark, Tone tone) {
  ImGui::SameLine(0, em(0.5F));
  ImGui::AlignTextToFramePadding();
  gui::text(remark, tone);
}

void draw_close_button(View& view) {
  align_right(button_width(icon::remove));
  if (quiet_button(icon::remove, Tone::dim, "Close (Escape)")) {
    close_bar(view);
  }
}

void draw_find_row(View& view, float width, bool has_keyboard) {
  draw_field(view, Field::query, "Find", width, has_keyboard);
  draw_toggle("Aa", "Match case (Alt+C)", view.match_case);
  draw_toggle("Word", "Whole words only (Alt+W)", view.whole_word);
  for (const bool forward : {false, true}) {
    ImGui::SameLine();
    if (quiet_button(
            forward ? "↓" : "↑", Tone::text,
            forward ? "Next match (Enter, F3)" : "Previous match (Shift+Enter, Shift+F3)")) {
      find_next(view, forward);
    }
  }
  const bool none = view.code.text.search().matches().empty() && view.bar_remark.empty();
  draw_remark(match_count(view), none ? Tone::warning : Tone::dim);
  draw_close_button(view);
}

void draw_replace_row(View& view, float width, bool has_keyboard) {
  draw_field(view, Field::replacement, "Replace with", width, has_keyboard);
  ImGui::BeginDisabled(view.code.text.search().matches().empty());
  ImGui::SameLine();
  if (ImGui::Button("Replace")) {
    replace_one(view);
  }
  tooltip("Enter");
  ImGui::SameLine();
  if (ImGui::Button("Replace all")) {
    replace_every_match(view);
  }
  tooltip("Alt+Enter");
  ImGui::EndDisabled();
}

void draw_line_row(View& view, bool has_keyboard) {
  draw_field(view, Field::line, "Go to line", em(8), has_keyboard);
  if (view.bar_remark.empty()) {
    draw_remark(fmt::format("1 to {}", grouped(view.code.text.content().line_count())), Tone::dim);
  } else {
    draw_remark(view.bar_remark, Tone::warning);
  }
  draw_close_button(view);
}

}  // namespace

void open_bar(View& view, Bar bar) {
  const std::string_view selected = view.code.text.selected();
  if (bar != Bar::go_to_line && view.field == Field::code && !selected.empty() &&
      selected.find('\n') == std::string_view::npos) {
    view.query.text.replace({0, view.query.text.bytes().size()}, std::string(selected));
  }
  view.bar = bar;
  view.bar_remark.clear();
  view.completion = {};
  focus_field(view, bar == Bar::go_to_line ? Field::line : Field::query);
  view.focused().reveal = Reveal::nearest;
  update_search(view);
}

void find_next(View& view, bool forward) {
  const Selection before = view.code.text.selection();
  if (!is_finding(view)) {
    open_bar(view, Bar::find);
    view.field = view.query.text.bytes().empty() ? Field::query : Field::code;
    view.code.text.select(before);
  }
  view.bar_remark.clear();
  view.completion = {};
  select_match(view.code.text, forward);
  view.code.reveal = Reveal::centred;
}

void replace_every_match(View& view) {
  view.completion = {};
  const uint64_t count = replace_all(view.code.text, view.replacement.text.bytes());
  view.bar_remark = grouped(count) + " replaced";
}

void update_search(View& view) {
  Text& text = view.code.text;
  const Query query =
      is_finding(view) ? Query{view.query.text.bytes(), view.match_case, view.whole_word} : Query{};
  if (query == text.search().query()) {
    return;
  }
  text.search_for(query);
  view.bar_remark.clear();
  view.completion = {};
  if (const std::optional<Range> match = text.search().next(text.selection().range().begin)) {
    text.select({match->begin, match->end});
    view.code.reveal = Reveal::centred;
  }
}

bool press_in_bar(View& view, ImGuiKeyChord chord) {
  const ImGuiKeyChord unshifted = chord & ~ImGuiMod_Shift;
  if (view.bar != Bar::none && chord == ImGuiKey_Escape) {
    close_bar(view);
  } else if (is_finding(view) && chord == (ImGuiMod_Alt | ImGuiKey_C)) {
    view.match_case = !view.match_case;
  } else if (is_finding(view) && chord == (ImGuiMod_Alt | ImGuiKey_W)) {
    view.whole_word = !view.whole_word;
  } else if (view.bar == Bar::replace && chord == (ImGuiMod_Alt | ImGuiKey_Enter)) {
    replace_every_match(view);
  } else if (view.field == Field::query && unshifted == ImGuiKey_Enter) {
    find_next(view, chord == unshifted);
  } else if (view.field == Field::replacement && chord == ImGuiKey_Enter) {
    replace_one(view);
  } else if (view.field == Field::line && chord == ImGuiKey_Enter) {
    go_to_line(view);
  } else if (view.bar == Bar::replace && view.field != Field::code && unshifted == ImGuiKey_Tab) {
    focus_field(view, view.field == Field::query ? Field::replacement : Field::query);
  } else {
    return false;
  }
  return true;
}

float bar_height(const View& view) {
  const float rows = view.bar == Bar::replace ? 2 : 1;
  return view.bar == Bar::none ? 0 : rows * (ImGui::GetFrameHeight() + em(0.25F));
}

void draw_bar(View& view, bool has_keyboard) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.25F), em(0.25F)});
  const float width = std::min(ImGui::GetContentRegionAvail().x - em(19.5F), em(22));
  if (view.bar == Bar::go_to_line) {
    draw_line_row(view, has_keyboard);
  } else if (is_finding(view)) {
    draw_find_row(view, width, has_keyboard);
  }
  if (view.bar == Bar::replace) {
    draw_replace_row(view, width, has_keyboard);
  }
  ImGui::PopStyleVar();
  update_search(view);
}

}  // namespace kernelpad::gui::editing

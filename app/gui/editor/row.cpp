#include "editor/row.h"

#include "model/text/characters.h"
#include "widgets/listing.h"
#include "widgets/theme.h"

namespace kernelpad::gui::editing {

Row::Row(const TextArea& area, int line)
    : area_(&area), line_(line), range_(area.text.content().line_range(line)) {
  const std::string_view bytes = area.text.content().bytes(range_);
  Place place = place_at(bytes, static_cast<int>(area.left));
  visible_.begin = range_.begin + place.offset;
  // Accents take no room, so the bytes need a limit of their own.
  const size_t limit = std::min(bytes.size(), place.offset + longest_code_line);
  while (place.offset < limit && place.column <= area.left + area.columns()) {
    const Character character = character_at(bytes, place.offset);
    columns_.insert(columns_.end(), character.size, place.column);
    place = {place.offset + character.size, place.column + cells_of(character, place.column)};
  }
  columns_.push_back(place.column);
  visible_.end = range_.begin + place.offset;
}

ImRect Row::box() const {
  const float top = area_->position_of(line_, 0).y;
  return {area_->box.Min.x, top, area_->box.Max.x, top + area_->cell.y};
}

ImRect Row::box_of(Range range) const {
  const float line_end = range.end > range_.end ? area_->cell.x : 0;
  return {x_of(range.begin), box().Min.y, x_of(range.end) + line_end, box().Max.y};
}

ImVec2 Row::pen_at(size_t offset) const {
  return {x_of(offset), box().Min.y + ImFloor((area_->cell.y - ImGui::GetFontSize()) / 2)};
}

void Row::paint_selection(bool has_keyboard) const {
  const Range selected = area_->text.selection().range();
  if (!selected.empty() && selected.begin <= range_.end && selected.end > range_.begin) {
    const ImRect box = box_of(selected);
    ImGui::GetWindowDrawList()->AddRectFilled(
        box.Min, box.Max, has_keyboard ? color(Tone::accent, 0.32F) : color(Tone::dim, 0.28F));
  }
}

void Row::paint_characters() const {
  size_t at = visible_.begin;
  const auto paint_up_to = [&](size_t limit, Tone tone) {
    limit = std::min(limit, visible_.end);
    while (at < limit) {
      at = paint_from(at, limit, color(tone));
    }
  };
  for (const Token& token : area_->text.content().tokens(line_)) {
    paint_up_to(range_.begin + token.begin, Tone::text);
    paint_up_to(range_.begin + token.end, tone_of_token(token.kind));
  }
  paint_up_to(visible_.end, Tone::text);
}

void Row::paint_cursor() const {
  const size_t cursor = area_->text.cursor();
  if (visible_.touches(cursor)) {
    const ImRect box = box_of({cursor, cursor});
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min - ImVec2(em(0.06F), 0),
                                              box.Max + ImVec2(em(0.06F), 0), color(Tone::accent));
    // For an input method's own window.
    GImGui->PlatformImeData.WantVisible = true;
    GImGui->PlatformImeData.InputPos = box.Min;
    GImGui->PlatformImeData.InputLineHeight = area_->cell.y;
  }
}

void Row::paint_squiggle(Range range, ImU32 shade) const {
  if (range.end < visible_.begin || range.begin > visible_.end) {
    return;
  }
  const ImRect box = box_of(range);
  const float pitch = em(0.15F);
  const auto turns = static_cast<int>(std::max(box.GetWidth(), area_->cell.x) / pitch);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int turn = 0; turn <= turns; ++turn) {
    list.PathLineTo({box.Min.x + static_cast<float>(turn) * pitch,
                     box.Max.y - 0.5F - (turn % 2 == 0 ? 0 : pitch)});
  }
  list.PathStroke(shade, ImDrawFlags_None, em(0.07F));
}

float Row::x_of(size_t offset) const {
  const size_t index = std::clamp(offset, visible_.begin, visible_.end) - visible_.begin;
  return area_->position_of(line_, columns_[index]).x;
}

// Paints a run of ASCII or one other character, and returns where that ends.
size_t Row::paint_from(size_t offset, size_t limit, ImU32 shade) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const char* bytes = area_->text.bytes().data();
  size_t end = std::find_if_not(bytes + offset, bytes + limit, is_plain) - bytes;
  if (end == offset) {
    const Character character = character_at(area_->text.bytes(), offset);
    end += character.size;
    if (const std::string code = stand_in(character); !code.empty()) {
      ImRect box = box_of({offset, end});
      box.Expand({-0.5F, -em(0.06F)});
      list.AddRectFilled(box.Min, box.Max, color(Tone::warning, 0.22F), em(0.2F));
      list.AddText(pen_at(offset), color(Tone::warning), code.c_str());
      return end;
    }
    // Unlike the font's own stand-in, this box fits the character's columns.
    if (character.code > IM_UNICODE_CODEPOINT_MAX ||
        (character.size > 1 &&
         !ImGui::GetFont()->IsGlyphInFont(static_cast<ImWchar>(character.code)))) {
      ImRect box = box_of({offset, end});
      box.Expand({-em(0.08F), -em(0.2F)});
      list.AddRect(box.Min, box.Max, shade);
      return end;
    }
  }
  if (bytes[offset] != '\t') {
    list.AddText(pen_at(offset), shade, bytes + offset, bytes + end);
  }
  return end;
}

}  // namespace kernelpad::gui::editing

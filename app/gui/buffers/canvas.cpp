#include "buffers/canvas.h"

#include <algorithm>
#include <cmath>

#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr double zoom_per_notch = 1.5;
constexpr double zoom_per_key = 2;
constexpr double far_outside = 1 << 14;  // pixels

float tick_length() {
  return em(0.25F);
}

ImRect box_of(ImVec2 place, ImVec2 anchor, std::string_view words) {
  const ImVec2 size = {text_width(words), ImGui::GetTextLineHeight()};
  const ImVec2 corner = ImFloor(place - size * anchor);
  return {corner, corner + size};
}

}  // namespace

Canvas::Canvas(const Scene& scene, const ImRect& area) : area(area) {
  ImGui::SetCursorScreenPos(area.Min);
  const bool released =
      ImGui::InvisibleButton("canvas", area.GetSize(), ImGuiButtonFlags_EnableNav);
  id_ = ImGui::GetItemID();
  if (std::exchange(scene.state.wants_focus, false)) {
    ImGui::FocusWindow(ImGui::GetCurrentWindow());
    ImGui::SetFocusID(id_, ImGui::GetCurrentWindow());
  }
  const ImGuiIO& io = ImGui::GetIO();
  const bool dragged = ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left);
  if (ImGui::IsItemActive() && dragged) {
    drag = {io.MouseDelta.x, io.MouseDelta.y};
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  } else if (ImGui::IsItemHovered(ImGuiHoveredFlags_NoNavOverride)) {
    mouse = {io.MousePos.x - area.Min.x + 0.5, io.MousePos.y - area.Min.y + 0.5};
    clicked = released && !dragged && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    wheel = {io.MouseWheelH, io.MouseWheel};
  }
}

ImVec2 Canvas::on_screen(Point pixel) const {
  const auto bounded = [](double value) {
    return static_cast<float>(std::round(std::clamp(value, -far_outside, far_outside)));
  };
  return area.Min + ImVec2(bounded(pixel.x), bounded(pixel.y));
}

bool Canvas::takes(ImGuiKeyChord key) const {
  return ImGui::GetFocusID() == id_ && ImGui::Shortcut(key, ImGuiInputFlags_Repeat, id_);
}

void Canvas::steer(Camera& camera) const {
  camera.pan({drag.x + wheel.x * em(3), drag.y});
  if (wheel.y != 0) {
    camera.zoom(std::pow(zoom_per_notch, wheel.y), *mouse);
  }
  const Point middle = {size().x / 2, size().y / 2};
  if (takes(ImGuiKey_Equal)) {
    camera.zoom(zoom_per_key, mouse.value_or(middle));
  }
  if (takes(ImGuiKey_Minus)) {
    camera.zoom(1 / zoom_per_key, mouse.value_or(middle));
  }
  if (takes(ImGuiKey_F)) {
    camera.fit();
  }
}

void Canvas::explore(const Scene& scene, Camera& camera) const {
  const Grid& grid = scene.grid;
  const bool has_rows = scene.kind != ViewKind::plot;
  camera.arrange(
      {static_cast<double>(grid.columns), has_rows ? static_cast<double>(grid.rows()) : 0},
      {size(), mark_size(), em(6)});
  steer(camera);
  move_selection(scene, static_cast<uint64_t>((grid.rows() > 1 ? camera.y() : camera.x()).span()));
  const View& view = scene.view;
  if (!view.selected) {
    return;
  }
  const Point middle = {static_cast<double>(grid.column_of(*view.selected)) + 0.5,
                        static_cast<double>(grid.row_of(*view.selected)) + 0.5};
  if (view.reveal == Reveal::zoom) {
    camera.centre_on(middle, mark_size());
  } else if (view.reveal == Reveal::scroll) {
    camera.reveal(middle);
  }
}

void Canvas::move_selection(const Scene& scene, uint64_t page_rows) const {
  const auto count = static_cast<int64_t>(scene.grid.elements);
  const auto column = static_cast<int64_t>(scene.grid.group);
  const auto row = scene.grid.rows() > 1 ? static_cast<int64_t>(scene.grid.row_length()) : 1;
  const auto page = row * static_cast<int64_t>(std::max<uint64_t>(page_rows, 1));
  for (const auto& [key, step] : {std::pair{ImGuiKey_LeftArrow, -column},
                                  {ImGuiKey_RightArrow, column},
                                  {ImGuiKey_UpArrow, -row},
                                  {ImGuiKey_DownArrow, row},
                                  {ImGuiKey_PageUp, -page},
                                  {ImGuiKey_PageDown, page},
                                  {ImGuiKey_Home, -count},
                                  {ImGuiKey_End, count}}) {
    if (takes(key)) {
      const auto from = static_cast<int64_t>(scene.view.selected.value_or(0));
      scene.select(std::clamp<int64_t>(from + step, 0, count - 1), Reveal::scroll);
    }
  }
}

void draw_words(ImVec2 place, ImVec2 anchor, std::string_view words, Tone tone) {
  ImGui::GetWindowDrawList()->AddText(box_of(place, anchor, words).Min, color(tone), words.data(),
                                      words.data() + words.size());
}

void draw_label(ImVec2 place, ImVec2 anchor, std::string_view words, Tone tone) {
  ImRect backing = box_of(place, anchor, words);
  if (!ImGui::GetCurrentWindow()->ClipRect.Contains(backing)) {
    return;
  }
  backing.Expand({em(0.2F), em(0.06F)});
  ImGui::GetWindowDrawList()->AddRectFilled(backing.Min, backing.Max, color(Tone::paper, 0.85F),
                                            em(0.2F));
  draw_words(place, anchor, words, tone);
}

void draw_selection(const ImRect& box) {
  ImRect frame = box;
  frame.Expand(ImMax((ImVec2(em(0.75F), em(0.75F)) - box.GetSize()) / 2, ImVec2()));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRect(frame.Min, frame.Max, color(Tone::paper), 0, 0, em(0.25F));
  list->AddRect(frame.Min, frame.Max, color(Tone::text), 0, 0, em(0.125F));
}

void mouse_note(std::string_view words, std::string_view remark, Tone remark_tone) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.4F), em(0.2F)});
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  if (ImGui::BeginTooltip()) {
    for (const auto& [line, tone] : {std::pair{words, Tone::text}, {remark, remark_tone}}) {
      if (!line.empty()) {
        text(line, tone);
      }
    }
    ImGui::EndTooltip();
  }
  ImGui::PopStyleVar(2);
}

float mark_size() {
  return em(0.5F);
}

float ruler_height() {
  return ImGui::GetTextLineHeight() + tick_length();
}

float ruler_width(size_t digits) {
  return std::round(static_cast<float>(digits) * text_width("0")) + 2 * tick_length();
}

void draw_bottom_tick(const Canvas& canvas, double pixel, std::string_view label) {
  const ImVec2 place = canvas.on_screen({pixel, canvas.size().y});
  const float half = text_width(label) / 2;
  const ImRect& room = ImGui::GetCurrentWindow()->ClipRect;
  if (pixel >= 0 && pixel <= canvas.size().x && place.x + half <= room.Max.x) {
    const ImVec2 end = place + ImVec2(0, tick_length());
    ImGui::GetWindowDrawList()->AddLine(place, end, color(Tone::faint));
    draw_words({std::max(end.x, room.Min.x + half), end.y}, {0.5F, 0}, label, Tone::dim);
  }
}

void draw_left_tick(const Canvas& canvas, double pixel, std::string_view label) {
  if (pixel >= 0 && pixel <= canvas.size().y) {
    const ImVec2 place = canvas.on_screen({0, pixel});
    const ImVec2 end = place - ImVec2(tick_length(), 0);
    ImGui::GetWindowDrawList()->AddLine(place, end, color(Tone::faint));
    const float y = std::max(end.y, canvas.area.Min.y + ImGui::GetTextLineHeight() / 2);
    draw_words({end.x - tick_length() / 2, y}, {1, 0.5F}, label, Tone::dim);
  }
}

void draw_column_ruler(const Canvas& canvas, const Axis& x) {
  const float gap = text_width(std::to_string(x.visible().end)) + em();
  for (const uint64_t index : index_ticks(x, gap)) {
    draw_bottom_tick(canvas, x.pixel(static_cast<double>(index) + 0.5), std::to_string(index));
  }
}

void draw_row_ruler(const Canvas& canvas, const Axis& y) {
  for (const uint64_t index : index_ticks(y, em(1.5F))) {
    draw_left_tick(canvas, y.pixel(static_cast<double>(index) + 0.5), std::to_string(index));
  }
}

std::string draw_value_ruler(const Canvas& canvas, const ValueRange& range, double least_step) {
  const double height = canvas.size().y;
  const double gap = std::max((range.most / height - range.least / height) * em(2), least_step);
  const ValueTicks ruler = value_ticks(range.least, range.most, gap, value_digits);
  for (const auto& [value, label] : ruler.ticks) {
    const double pixel = (1 - range.share(value)) * height;
    ImGui::GetWindowDrawList()->AddLine(canvas.on_screen({0, pixel}),
                                        canvas.on_screen({canvas.size().x, pixel}),
                                        color(Tone::faint, 0.3F));
    draw_left_tick(canvas, pixel, label);
  }
  return ruler.base;
}

}  // namespace kernelpad::gui::buffers

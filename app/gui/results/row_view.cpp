#include "results/row_view.h"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>

#include "widgets/theme.h"

namespace kernelpad::gui {

std::optional<RowRange> RowView::draw(int64_t rows, const Paint& paint) {
  const float height = ImGui::GetFontSize();
  const float bar = ImGui::GetStyle().ScrollbarSize;
  ImGui::BeginChild("rows", {-bar, 0}, ImGuiChildFlags_NavFlattened,
                    ImGuiWindowFlags_HorizontalScrollbar);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImMax(ImGui::GetCurrentWindow()->InnerRect.GetSize(), {1, 1});
  const auto page = std::max<int64_t>(static_cast<int64_t>(room.y / height), 1);
  ImGui::SetNavCursorVisible(GImGui->NavCursorVisible && GImGui->NavId != ImGui::GetID("area"));
  ImGui::InvisibleButton("area", {std::max(widest_, room.x), room.y}, ImGuiButtonFlags_EnableNav);
  if (rows > 0) {
    take_mouse(rows, corner.y);
    take_keys(rows, page);
  }
  top_ = std::clamp<int64_t>(top_, 0, std::max<int64_t>(rows - page, 0));
  const std::optional<RowRange> copied = take_copy(rows);

  const RowRange selected = selection();
  const float width = ImGui::GetScrollX() + room.x;
  // The width holds while it is scrolled sideways, so that short rows do not pull it back.
  widest_ = ImGui::GetScrollX() > 0 ? widest_ : 0;
  for (int64_t row = top_; row < std::min(top_ + page + 1, rows); ++row) {
    const ImVec2 place = corner + ImVec2(0, static_cast<float>(row - top_) * height);
    if (row >= selected.first && row < selected.end) {
      ImGui::GetWindowDrawList()->AddRectFilled(place, place + ImVec2(width, height),
                                                color(Tone::accent, 0.25F));
    }
    widest_ = std::max(widest_, paint(row, place));
  }
  ImGui::EndChild();
  draw_scrollbar(rows, page);
  return copied;
}

RowRange RowView::selection() const {
  if (anchor_ < 0) {
    return {};
  }
  return {std::min(anchor_, cursor_), std::max(anchor_, cursor_) + 1};
}

void RowView::take_mouse(int64_t rows, float top) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && !io.KeyShift && !io.KeyCtrl) {
    constexpr float rows_per_notch = 3;
    wheel_ -= io.MouseWheel * rows_per_notch;
    top_ += static_cast<int64_t>(wheel_);
    wheel_ -= std::trunc(wheel_);
  }
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
      !ImGui::IsMousePosValid()) {
    return;
  }
  const auto row_at = [&](float y) {
    return static_cast<int64_t>(std::floor((y - top) / ImGui::GetFontSize()));
  };
  const int64_t offset = row_at(io.MousePos.y);
  move_to(std::clamp<int64_t>(top_ + offset, 0, rows - 1),
          io.KeyShift || !ImGui::IsItemActivated());
  // A drag past an edge scrolls, and the faster the further it is.
  top_ += offset - std::clamp<int64_t>(offset, 0, row_at(ImGui::GetItemRectMax().y));
}

void RowView::take_keys(int64_t rows, int64_t page) {
  if (!ImGui::IsItemFocused()) {
    return;
  }
  const ImGuiID id = ImGui::GetItemID();
  for (const auto& [key, step] : {std::pair<ImGuiKey, int64_t>{ImGuiKey_UpArrow, -1},
                                  {ImGuiKey_DownArrow, 1},
                                  {ImGuiKey_PageUp, -page},
                                  {ImGuiKey_PageDown, page},
                                  {ImGuiKey_Home, -rows},
                                  {ImGuiKey_End, rows}}) {
    ImGui::SetKeyOwner(key, id);  // or Dear ImGui would move the focus with it
    if (ImGui::IsKeyPressed(key)) {
      const int64_t from = anchor_ < 0 ? top_ : cursor_;
      move_to(std::clamp<int64_t>(from + step, 0, rows - 1), ImGui::GetIO().KeyShift);
      top_ = std::clamp(top_, cursor_ - page + 1, cursor_);
    }
  }
}

void RowView::move_to(int64_t row, bool extend) {
  cursor_ = row;
  anchor_ = extend && anchor_ >= 0 ? anchor_ : row;
}

void RowView::draw_scrollbar(int64_t rows, int64_t page) {
  if (rows <= page) {
    return;
  }
  const ImVec2 corner(ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y);
  const ImRect box(corner, ImGui::GetItemRectMax() + ImVec2(ImGui::GetStyle().ScrollbarSize, 0));
  ImS64 top = top_;
  ImGui::ScrollbarEx(box, ImGui::GetID("scrollbar"), ImGuiAxis_Y, &top, page, rows);
  top_ = top;
}

std::optional<RowRange> RowView::take_copy(int64_t rows) {
  const bool focused = ImGui::IsItemFocused();
  bool selects_all = focused && ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_A);
  bool copies = focused && ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_C);
  const UsingFace face(Face::regular);
  if (ImGui::BeginPopupContextItem("menu")) {
    copies = ImGui::MenuItem("Copy", "Ctrl+C", false, anchor_ >= 0);
    selects_all = ImGui::MenuItem("Select all", "Ctrl+A");
    ImGui::EndPopup();
  }
  if (selects_all && rows > 0) {
    anchor_ = 0;
    cursor_ = rows - 1;
  }
  return copies && anchor_ >= 0 ? std::optional(selection()) : std::nullopt;
}

}  // namespace kernelpad::gui

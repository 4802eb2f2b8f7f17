#include "widgets/mismatch_strip.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "run/inspection/query.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using buffers::Texel;
using buffers::Texture;

constexpr const char* fragment_shader =
#include "mismatch_strip.frag.inc"
    ;

constexpr size_t texture_width = 64;

// "y[1,024] to y[1,279]: some wrong"
std::string describe_cell(const CheckReport& check, size_t cell) {
  constexpr std::array states = {"right", "wrong", "never written", "wrong or never written"};
  const char* state = states[check.map[cell] % states.size()];
  const uint64_t first = cell * check.elements_per_cell;
  const uint64_t last = std::min(first + check.elements_per_cell, check.elements) - 1;
  if (first == last) {
    return fmt::format("{}[{}]: {}", check.buffer, grouped(first), state);
  }
  return fmt::format("{0}[{1}] to {0}[{2}]: {3} {4}", check.buffer, grouped(first), grouped(last),
                     check.map[cell] == 0 ? "all" : "some", state);
}

}  // namespace

MismatchStrip::MismatchStrip() : shader_(fragment_shader) {}

void MismatchStrip::draw(const CheckReport& check) const {
  ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(1.25F)});
  draw_cells(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), check.map);
  if (ImGui::IsItemHovered()) {
    // As in the shader, the worst of the cells under the pixel and beside it.
    const auto count = static_cast<int>(check.map.size());
    const auto cell_at = [&](float offset) {
      const float share = (ImGui::GetMousePos().x + offset - ImGui::GetItemRectMin().x) /
                          ImGui::GetItemRectSize().x;
      return std::clamp(static_cast<int>(share * count), 0, count - 1);
    };
    const auto cells = check.map.begin();
    tooltip(describe_cell(check,
                          std::max_element(cells + cell_at(-1), cells + cell_at(2) + 1) - cells));
  }
  draw_legend(check);
  ImGui::Spacing();
}

void MismatchStrip::draw_legend_entry(uint8_t mark_bit, std::string_view words) const {
  ImGui::BeginGroup();
  ImGui::Dummy({em(0.875F), ImGui::GetTextLineHeight()});
  const ImVec2 inset = {0, (ImGui::GetTextLineHeight() - em(0.875F)) / 2};
  draw_sample(ImGui::GetItemRectMin() + inset, ImGui::GetItemRectMax() - inset, mark_bit);
  ImGui::SameLine(0, em(0.35F));
  text(words, Tone::dim);
  ImGui::EndGroup();
}

void MismatchStrip::draw_sample(ImVec2 low, ImVec2 high, uint8_t marks) const {
  draw_cells(low, high, std::span(&marks, 1));
}

void MismatchStrip::draw_cells(ImVec2 low, ImVec2 high, std::span<const uint8_t> cells) const {
  std::vector<Texel> texels((cells.size() + texture_width - 1) / texture_width * texture_width);
  std::ranges::transform(cells, texels.begin(),
                         [](uint8_t marks) { return Texel{0, 0, 0, marks}; });
  shader_.draw(
      low, high, std::make_shared<Texture>(texture_width, texels),
      {{"cell_count", static_cast<float>(cells.size())}, {"right_color", Tone::good, 0.22F}});
}

void MismatchStrip::draw_legend(const CheckReport& check) const {
  text("0", Tone::dim);
  for (const auto& [count, words, bit] :
       {std::tuple{check.mismatches - check.unwritten, "wrong", mark::wrong},
        {check.unwritten, "never written", mark::unwritten}}) {
    if (count > 0) {
      ImGui::SameLine(0, em(1.5F));
      draw_legend_entry(bit, fmt::format("{} {}", grouped(count), words));
    }
  }
  const std::string last = grouped(check.elements - 1);
  align_right(text_width(last));
  text(last, Tone::dim);
}

}  // namespace kernelpad::gui

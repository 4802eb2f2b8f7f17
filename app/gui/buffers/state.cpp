#include "buffers/state.h"

namespace kernelpad::gui::buffers {

Scene::Scene(State& state, const MismatchStrip& strip, const BufferInfo& buffer)
    : state(state),
      sitting(state.sitting),
      cache(sitting.cache),
      strip(strip),
      buffer(buffer),
      view(sitting.views[buffer.name]),
      kind(view.kind.value_or(first_view(buffer))),
      grid(grid_for(buffer, kind, view.row_width)) {
  view.kind = kind;
}

bool Scene::shows_colors() const {
  return kind == ViewKind::image &&
         (grid.group > 1 || (view.in_color && has_color_members(buffer)));
}

Layer Scene::layer() const {
  if (shows_colors() && grid.group == 1) {
    return {
        contents(), grid, {view.members[0].offset, view.members[1].offset, view.members[2].offset}};
  }
  return {contents(), grid, {member().offset}};
}

void Scene::select(uint64_t index, Reveal reveal) const {
  view.selected = index;
  view.reveal = reveal;
  sitting.hunt.reset();
  sitting.notice.clear();
}

void Scene::hunt_next(uint8_t marks) const {
  const uint64_t start = view.selected ? *view.selected + 1 : 0;
  sitting.hunt = {Search::next(grid.elements, start, marks), Reveal::zoom};
}

}  // namespace kernelpad::gui::buffers

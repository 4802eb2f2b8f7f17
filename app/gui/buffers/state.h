#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "buffers/painter.h"
#include "model/buffers/cache.h"
#include "model/buffers/camera.h"
#include "model/buffers/search.h"
#include "model/buffers/shape.h"
#include "model/shell/settings.h"
#include "widgets/mismatch_strip.h"

namespace kernelpad::gui::buffers {

// How far a view goes to show the selected element.
enum class Reveal { no, scroll, zoom };

// How one buffer is being looked at. It outlasts runs.
struct View {
  std::optional<ViewKind> kind;  // chosen when the buffer is first shown
  std::vector<Member> members;
  size_t member = 0;
  bool in_color = true;    // whether an image of vectors shows three members, or only `member`
  uint64_t row_width = 0;  // for a flat buffer; 0 leaves it to the view
  Camera map;              // for the heat map and the image
  bool scale_follows_view = false;  // or else the colour scale spans the whole buffer
  Camera plot;
  Camera histogram;
  Point table;  // the column and the row at its top left
  std::optional<uint64_t> selected;
  Reveal reveal = Reveal::no;
};

// A search that selects what it finds.
struct Hunt {
  Search search;
  Reveal reveal = Reveal::no;
};

// All that is about one experiment.
struct Sitting {
  std::string file;
  BufferCache cache;
  std::optional<uint64_t> text_revision;  // the workspace's, of which the buffers are the result
  std::map<std::string, View> views;
  std::string shown;
  bool picked = false;  // whether the user chose `shown`, which a failed check then leaves alone
  bool before = false;
  std::optional<Hunt> hunt;
  std::array<char, 96> index_text = {};
  std::string notice;  // in place of the selected element, until the next step
};

struct State {
  Painter painter;
  Sitting sitting;

  Layout usual_layout;  // to go back to when the panel has been enlarged

  // Requests to the panel, which clears them.
  std::optional<std::pair<std::string, uint64_t>> wanted_element;  // a buffer and an index
  bool wants_next_fault = false;
  bool wants_focus = false;
};

// What the parts of the panel draw in one frame.
struct Scene {
  Scene(State& state, const MismatchStrip& strip, const BufferInfo& buffer);

  const Member& member() const { return view.members[view.member]; }
  Contents contents() const { return {buffer.name, sitting.before}; }
  bool shows_colors() const;
  Layer layer() const;
  void select(uint64_t index, Reveal reveal) const;
  // Selects the next element after the selected one that has any of these marks.
  void hunt_next(uint8_t marks) const;

  State& state;
  Sitting& sitting;
  BufferCache& cache;
  const MismatchStrip& strip;
  const BufferInfo& buffer;
  View& view;
  ViewKind kind;
  Grid grid;
};

}  // namespace kernelpad::gui::buffers

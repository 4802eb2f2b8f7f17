#include "panels/pickers.h"

#include <algorithm>
#include <utility>

#include "actions.h"
#include "model/shell/fuzzy.h"
#include "panels/dialog_parts.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// A search field, and the choice among what it finds.
class Picker {
 public:
  explicit Picker(std::vector<Searchable> candidates)
      : candidates_(std::move(candidates)), found_(search("", candidates_)) {}

  // The index of a candidate.
  std::optional<size_t> selected() const {
    return found_.empty() ? std::nullopt : std::optional(found_[position_]);
  }

  // Returns whether Enter was pressed on a candidate.
  bool draw_field(const char* hint) {
    const FieldEvents events = draw_dialog_field("##search", hint, query_);
    if (events.edited) {
      found_ = search(query_, candidates_);
      position_ = 0;
    }
    const int last = std::max(static_cast<int>(found_.size()) - 1, 0);
    position_ = std::clamp(position_ + events.steps, 0, last);
    moved_ = events.edited || events.steps != 0;
    return events.entered && !found_.empty();
  }

  // Returns whether a row was clicked, which selects it.
  bool draw_list(ImVec2 size, const std::function<Row(size_t)>& row_of) {
    bool clicked = false;
    begin_dialog_list("found", size);
    for (int position = 0; std::cmp_less(position, found_.size()); ++position) {
      Row row = row_of(found_[position]);
      row.selected = position == position_;
      if (draw_dialog_row(position, row)) {
        position_ = position;
        clicked = true;
      }
      if (row.selected && moved_) {
        reveal_item();
      }
    }
    if (found_.empty()) {
      empty_state("Nothing fits. Try fewer letters.");
    }
    ImGui::EndChild();
    return clicked;
  }

 private:
  std::vector<Searchable> candidates_;
  std::vector<size_t> found_;
  std::string query_;
  int position_ = 0;
  bool moved_ = false;
};

struct PaletteEntry {
  Command command;
  std::string remark;
  std::string keys;
  bool enabled = true;
};

// Those that can run now come first.
std::vector<PaletteEntry> palette_entries(const App& app, const std::vector<Command>& table) {
  std::vector<PaletteEntry> entries;
  const auto add = [&](const Command& command) {
    std::string remark = command.menu;
    if (command.checked) {
      remark += command.checked(app) ? "  ·  on" : "  ·  off";
    }
    if (!command.description.empty()) {
      remark += "  ·  " + command.description;
    }
    const std::string keys = command.shortcuts.empty() ? "" : key_name(command.shortcuts.front());
    entries.push_back({command, remark, keys, command.enabled(app)});
  };
  for (const Command& command : table) {
    if (command.submenu) {
      std::ranges::for_each(command.submenu(app), add);
    } else if (command.run) {
      add(command);
    }
  }
  std::ranges::stable_partition(entries, &PaletteEntry::enabled);
  return entries;
}

class Gallery {
 public:
  Gallery(App& app, std::vector<Searchable> candidates)
      : app_(app), picker_(std::move(candidates)) {}

  std::optional<Answer> operator()() {
    bool accepted = picker_.draw_field("Search by name or subject");
    const float height = dialog_room(28, 11);
    const std::optional<size_t> before = picker_.selected();
    const bool clicked =
        picker_.draw_list({ImGui::GetContentRegionAvail().x * 0.42F, height}, [&](size_t index) {
          const Example& example = app_.examples[index];
          return Row{.name = example.name, .below = example.description};
        });
    const std::optional<size_t> selected = picker_.selected();
    accepted |= clicked && selected == before;
    ImGui::SameLine();
    draw_preview(selected, height);

    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    elided_text("Change anything you like: saving makes a copy of your own.", Tone::dim,
                ImGui::GetContentRegionAvail().x - em(13));
    const std::optional<size_t> pressed = draw_dialog_buttons({"Open and run", "Cancel"});
    if (pressed == 1) {
      return Answer();
    }
    if ((accepted || pressed) && selected) {
      return [&app = app_, index = *selected] {
        switch_to_file(app, app.examples[index].path, Goal::run);
      };
    }
    return std::nullopt;
  }

 private:
  void draw_preview(std::optional<size_t> selected, float height) {
    begin_dialog_list("preview", {0, height});
    if (selected) {
      const Example& example = app_.examples[*selected];
      if (std::exchange(previewed_, selected) != selected) {
        auto [path, bytes] = preview_of(example);
        preview_ = Listing(std::move(bytes), language_of(path));
      }
      wrapped_text(example.description);
      ImGui::Separator();
      ImGui::PushID(static_cast<int>(*selected));
      draw_listing("text", preview_);
      ImGui::PopID();
    }
    ImGui::EndChild();
  }

  App& app_;
  Picker picker_;
  std::optional<size_t> previewed_;
  Listing preview_;
};

}  // namespace

Sheet palette_dialog(App& app, const std::vector<Command>& table) {
  std::vector<PaletteEntry> entries = palette_entries(app, table);
  std::vector<Searchable> candidates(entries.size());
  std::ranges::transform(entries, candidates.begin(), [](const PaletteEntry& entry) {
    return Searchable{entry.command.name, entry.remark};
  });
  auto draw = [&app, entries = std::move(entries),
               picker = Picker(std::move(candidates))]() mutable -> std::optional<Answer> {
    const bool entered = picker.draw_field("A command, a recent file or an example");
    const bool clicked = picker.draw_list({0, dialog_room(22, 8)}, [&](size_t index) {
      const PaletteEntry& entry = entries[index];
      return Row{entry.command.name, entry.remark, entry.keys, {}, false, !entry.enabled};
    });
    if ((entered || clicked) && entries[*picker.selected()].enabled) {
      return [&app, command = entries[*picker.selected()].command] { defer(app, command); };
    }
    return std::nullopt;
  };
  return {"What would you like to do?", 42, std::move(draw)};
}

Sheet gallery_dialog(App& app) {
  std::vector<Searchable> candidates(app.examples.size());
  std::ranges::transform(app.examples, candidates.begin(), [](const Example& example) {
    return Searchable{example.name, example.description};
  });
  return {"Example gallery", 72, Gallery(app, std::move(candidates))};
}

}  // namespace kernelpad::gui

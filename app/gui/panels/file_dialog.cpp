#include "panels/file_dialog.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/shell/browser.h"
#include "panels/dialog_parts.h"
#include "support/files.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

struct Place {
  std::string name;
  fs::path folder;
};

std::vector<Place> find_places(const FileRequest& request) {
  std::vector<Place> places;
  const auto add = [&](const fs::path& folder, const std::string& name = "") {
    std::error_code error;
    if (fs::is_directory(folder, error) &&
        std::ranges::count(places, folder, &Place::folder) == 0) {
      places.push_back({name.empty() ? folder.filename().string() : name, folder});
    }
  };
  add(home_folder(), "Home");
  for (const char* usual : {"Desktop", "Documents", "Downloads"}) {
    add(home_folder() / usual);
  }
  add("/", "Computer");
  add(fs::path(normal_path("file")).parent_path(), "Working folder");
  add(request.folder);
  for (const std::string& file : request.recent) {
    add(fs::path(file).parent_path());
  }
  return places;
}

class FileDialog {
 public:
  explicit FileDialog(FileRequest request)
      : request_(std::move(request)),
        browser_(request_.folder, request_.name_to_save),
        places_(find_places(request_)) {}

  std::optional<Answer> operator()() {
    const float height = dialog_room(20, 13);
    draw_path();
    draw_places(height);
    ImGui::SameLine();
    bool accepted = draw_entries(height);
    if (new_folder_) {
      draw_new_folder();
      return std::nullopt;
    }
    accepted |= draw_name_field();
    const std::optional<size_t> pressed =
        draw_footer("Tab completes  ·  Alt+Up goes up  ·  Ctrl+Shift+N makes a folder",
                    saving() ? "Save" : "Open");
    if (pressed == 1) {
      return Answer();
    }
    return accepted || pressed ? accept() : std::nullopt;
  }

 private:
  bool saving() const { return !request_.name_to_save.empty(); }

  std::optional<Answer> accept() {
    if (const std::optional<fs::path> path = browser_.accept(!saving())) {
      return [chosen = request_.chosen, path] { chosen(*path); };
    }
    return std::nullopt;
  }

  // A button for each folder on the way, less those at the start that do not fit.
  void draw_path() {
    const fs::path listed = browser_.listed_folder();
    std::vector<fs::path> folders;
    float room = ImGui::GetContentRegionAvail().x - em(13);
    for (fs::path folder = listed; folder.has_filename(); folder = folder.parent_path()) {
      room -= text_width(folder.filename().string()) + em(1.4F);
      if (room < 0 && !folders.empty()) {
        break;
      }
      folders.insert(folders.begin(), folder);
    }
    if (ImGui::Button("Up") || ImGui::IsKeyChordPressed(ImGuiMod_Alt | ImGuiKey_UpArrow)) {
      browser_.enter(listed.parent_path());
    }
    ImGui::SameLine();
    const bool is_whole = folders.empty() || !folders.front().parent_path().has_filename();
    text(is_whole ? "/" : "…/", Tone::dim);
    for (const fs::path& folder : folders) {
      draw_path_step(folder, folder == listed);
    }
    align_right(button_width("New folder"));
    if (ImGui::Button("New folder") ||
        ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_N)) {
      new_folder_ = "";
    }
  }

  void draw_path_step(const fs::path& folder, bool is_last) {
    ImGui::SameLine(0, em(0.3F));
    text(folder.filename().string(), is_last ? Tone::text : Tone::accent);
    if (is_last) {
      return;
    }
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
      if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        browser_.enter(folder);
      }
    }
    ImGui::SameLine(0, em(0.3F));
    text("/", Tone::dim);
  }

  void draw_places(float height) {
    begin_dialog_list("places", {std::min(em(10), ImGui::GetContentRegionAvail().x / 4), height});
    int id = 0;
    for (const Place& place : places_) {
      if (draw_dialog_row(id++,
                          {place.name, {}, {}, {}, place.folder == browser_.listed_folder()})) {
        browser_.enter(place.folder);
      }
      tooltip(place.folder.string());
    }
    ImGui::EndChild();
  }

  // A click enters a folder or names a file. Returns whether it was a second click on that file.
  bool draw_entries(float height) {
    begin_dialog_list("entries", {0, height});
    if (std::exchange(shown_folder_, browser_.listed_folder()) != browser_.listed_folder()) {
      ImGui::SetScrollY(0);
    }
    std::optional<size_t> clicked;
    for (size_t index = 0; index < browser_.entries().size(); ++index) {
      if (draw_entry(index)) {
        clicked = index;
      }
    }
    if (browser_.entries().empty()) {
      empty_state(
          saving()
              ? "Type a name, and press Enter to save here."
              : "No .cu, .cuh, .ptx, .cubin, .fatbin or .toml file here. Go up, or type a path.");
    }
    ImGui::EndChild();
    if (!clicked) {
      return false;
    }
    if (const Browser::Entry entry = browser_.entries()[*clicked]; entry.is_folder()) {
      // The second half of a double click would land in the next folder.
      if (ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 1) {
        browser_.enter(browser_.listed_folder() / entry.name);
      }
      return false;
    }
    const bool again = browser_.selection() == clicked;
    browser_.select(*clicked);
    return again;
  }

  bool draw_entry(size_t index) {
    const Browser::Entry& entry = browser_.entries()[index];
    const bool selected = browser_.selection() == index;
    const bool in_view = ImGui::IsRectVisible({em(), em(2)});
    const std::string facts =
        entry.is_folder() || !in_view
            ? ""
            : fmt::format("{}  ·  {}", byte_size(entry.size), age(entry.written));
    const bool clicked =
        draw_dialog_row(static_cast<int>(index), {entry.name, {}, facts, {}, selected});
    if (selected && std::exchange(selection_moved_, false)) {
      reveal_item();
    }
    return clicked;
  }

  bool draw_name_field() {
    std::string name = browser_.field();
    const FieldEvents events = draw_dialog_field("##name", "A file's name, or a path", name);
    if (events.edited) {
      browser_.type(name);
    }
    if (events.tabbed) {
      browser_.complete();
    }
    if (events.steps != 0) {
      browser_.move_selection(events.steps);
      selection_moved_ = true;
    }
    return events.entered;
  }

  void draw_new_folder() {
    const FieldEvents events = draw_dialog_field("##folder", "The new folder's name", *new_folder_);
    const std::optional<size_t> pressed = draw_footer("", "Make folder");
    if (events.entered || pressed == 0) {
      browser_.make_folder(*new_folder_);
    }
    if (events.entered || pressed || ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
      new_folder_.reset();
      ImGui::GetIO().ClearInputKeys();  // so that Escape does not close the dialog too
    }
  }

  std::optional<size_t> draw_footer(std::string_view hint, const std::string& verb) const {
    const std::string& problem = browser_.problem();
    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    elided_text(problem.empty() ? hint : problem, problem.empty() ? Tone::dim : Tone::bad,
                ImGui::GetContentRegionAvail().x - text_width(verb) - em(7));
    return draw_dialog_buttons({verb, "Cancel"});
  }

  FileRequest request_;
  Browser browser_;
  std::vector<Place> places_;
  fs::path shown_folder_;
  std::optional<std::string> new_folder_;  // its name, while that is being typed
  bool selection_moved_ = false;
};

}  // namespace

Sheet file_dialog(FileRequest request) {
  const char* title = request.name_to_save.empty() ? "Open a kernel or an experiment"
                                                   : "Save a kernel, with its experiment beside it";
  return {title, 46, FileDialog(std::move(request)), false};
}

}  // namespace kernelpad::gui

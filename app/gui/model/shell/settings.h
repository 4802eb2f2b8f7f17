#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "widgets/palette.h"

// What the window remembers from one sitting to the next. Reading never fails: whatever is missing,
// damaged or of a later format gives the default. Writing throws Error, and leaves a file of a
// later format alone.
namespace kernelpad::gui {

// How the window is divided, as each first panel's share of the room.
struct Layout {
  float form = 0.23F;
  float editor_width = 0.57F;
  float editor_height = 0.66F;
  bool shows_form = true;

  bool operator==(const Layout&) const = default;
};

struct Settings {
  Layout layout;
  Theme theme = Theme::dark;
  float zoom = 1;
  bool live = false;

  void change_zoom(float steps);
  bool operator==(const Settings&) const = default;
};

// Kernelpad's folders under $XDG_CONFIG_HOME and $XDG_STATE_HOME, which may not exist yet.
std::filesystem::path config_folder();
std::filesystem::path state_folder();

Settings load_settings(const std::filesystem::path& folder);
void save_settings(const std::filesystem::path& folder, const Settings& settings);

// Paths, the latest first.
using RecentFiles = std::vector<std::string>;

void put_first(RecentFiles& recent, const std::string& path);
// Only the files that are still there.
RecentFiles load_recent_files(const std::filesystem::path& folder);
// Adds to the list as it is on disk, which other windows add to as well.
void save_recent_file(const std::filesystem::path& folder, const std::string& path);

}  // namespace kernelpad::gui

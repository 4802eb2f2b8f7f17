#pragma once

#include <filesystem>
#include <string>

// What a desktop does for a window, and xdotool cannot. `display` is as "DISPLAY=:1".
namespace kernelpad {

// For programs that start afterwards.
void set_screen_dpi(const std::string& display, int dpi);

// Drags a file from a file manager to the window with this X id, and waits until it is taken.
void drop_file(const std::string& display, unsigned long window, const std::filesystem::path& file);

// Presses the close button of its title bar.
void ask_to_close(const std::string& display, unsigned long window);

}  // namespace kernelpad

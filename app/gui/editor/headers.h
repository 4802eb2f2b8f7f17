#pragma once

#include <string>

#include "app.h"

// The user's own included files.
namespace kernelpad::gui::editing {

// A button in the current tab bar, if the last compile looked for any.
void draw_headers_menu(App& app);

// `name` is as an #include in `includer` spells it. Throws Error if there is no such file.
void open_header(App& app, const Document& includer, const std::string& name);

}  // namespace kernelpad::gui::editing

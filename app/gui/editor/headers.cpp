#include "editor/headers.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "actions.h"
#include "widgets/basics.h"

namespace kernelpad::gui::editing {
namespace {

namespace fs = std::filesystem;

bool is_file(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

// The engine also lists data, and the places where it looked and found nothing.
std::vector<std::string> possible_headers(const App& app) {
  constexpr std::array others = {".toml", ".ptx", ".cubin", ".fatbin",
                                 ".npy",  ".png", ".csv",   ".bin"};
  std::vector<std::string> headers = app.runner.files();
  std::erase_if(headers, [&](const std::string& path) {
    return path == app.workspace.main_document().path ||
           std::ranges::any_of(others, [&](const char* ending) { return path.ends_with(ending); });
  });
  return headers;
}

void list_headers(App& app, std::vector<std::string> headers) {
  std::erase_if(headers, std::not_fn(is_file));
  if (headers.empty()) {
    gui::text("The source includes no header of yours.", Tone::dim);
  }
  const fs::path folder = fs::path(app.workspace.main_document().path).parent_path();
  for (const std::string& path : headers) {
    if (list_row(fs::path(path).lexically_proximate(folder).string())) {
      app.deferred.emplace_back([&app, path] { show_location(app, {path}); });
    }
  }
}

}  // namespace

void draw_headers_menu(App& app) {
  std::vector<std::string> headers = possible_headers(app);
  if (headers.empty()) {
    return;
  }
  ImGui::PushStyleColor(ImGuiCol_Text, color(Tone::dim));
  const bool pressed = ImGui::TabItemButton("Headers ▾", ImGuiTabItemFlags_Trailing);
  ImGui::PopStyleColor();
  if (pressed) {
    ImGui::OpenPopup("headers");
  }
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
  if (ImGui::BeginPopup("headers")) {
    list_headers(app, std::move(headers));
    ImGui::EndPopup();
  }
}

void open_header(App& app, const Document& includer, const std::string& name) {
  std::vector<std::string> places = {normal_path(fs::path(includer.path).parent_path() / name)};
  std::ranges::copy_if(app.runner.files(), std::back_inserter(places),
                       [&](const std::string& path) { return path.ends_with('/' + name); });
  const auto found = std::ranges::find_if(places, is_file);
  if (found == places.end()) {
    throw Error(fmt::format(
        "cannot open {}: it is neither beside {} nor among your files that the last compile read",
        name, includer.name()));
  }
  show_location(app, {*found});
}

}  // namespace kernelpad::gui::editing

#include "model/shell/settings.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include <fmt/format.h>

#include "experiment/patch.h"
#include "support/files.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

constexpr int current_format = 1;
constexpr size_t most_recent_files = 12;
constexpr const char* settings_name = "window.toml";
constexpr const char* recent_name = "recent.toml";

fs::path xdg_folder(const char* variable, const char* below_home) {
  if (const char* folder = std::getenv(variable); folder != nullptr && folder[0] == '/') {
    return fs::path(folder) / "kernelpad";
  }
  const char* home = std::getenv("HOME");
  return (home != nullptr ? fs::path(home) / below_home : fs::temp_directory_path()) / "kernelpad";
}

// An empty table if the file cannot be read; none if it is of a later format.
std::optional<Node> read_table(const fs::path& file) {
  try {
    Node table = parse_toml(read_file(file), file);
    const Node* format = table.find("format");
    if (format != nullptr && format->integer > current_format) {
      return std::nullopt;
    }
    return table;
  } catch (const std::exception&) {
    return Node();
  }
}

void write_table(const fs::path& file, const std::string& members) {
  if (read_table(file)) {
    std::error_code shows_in_the_write;
    fs::create_directories(file.parent_path(), shows_in_the_write);
    write_file(file, fmt::format("format = {}\n{}", current_format, members));
  }
}

void read_number(const Node& table, const char* key, float& number) {
  const Node* value = table.find(key);
  if (value != nullptr && value->kind == Node::Kind::integer) {
    number = static_cast<float>(value->integer);
  } else if (value != nullptr && value->kind == Node::Kind::real && std::isfinite(value->real)) {
    number = static_cast<float>(value->real);
  }
}

void read_share(const Node& table, const char* key, float& share) {
  read_number(table, key, share);
  share = std::clamp(share, 0.15F, 0.85F);
}

void read_flag(const Node& table, const char* key, bool& flag) {
  if (const Node* value = table.find(key); value != nullptr && value->kind == Node::Kind::boolean) {
    flag = value->boolean;
  }
}

}  // namespace

void Settings::change_zoom(float steps) {
  zoom = std::clamp(zoom + steps / 8, 0.75F, 2.5F);
}

fs::path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

fs::path state_folder() {
  return xdg_folder("XDG_STATE_HOME", ".local/state");
}

Settings load_settings(const fs::path& folder) {
  const Node table = read_table(folder / settings_name).value_or(Node());
  Settings settings;
  if (const Node* theme = table.find("theme"); theme != nullptr && theme->string == "light") {
    settings.theme = Theme::light;
  }
  read_number(table, "zoom", settings.zoom);
  settings.change_zoom(0);
  read_flag(table, "live", settings.live);
  read_flag(table, "shows_form", settings.layout.shows_form);
  read_share(table, "form_width", settings.layout.form);
  read_share(table, "editor_width", settings.layout.editor_width);
  read_share(table, "editor_height", settings.layout.editor_height);
  return settings;
}

void save_settings(const fs::path& folder, const Settings& settings) {
  const Layout& layout = settings.layout;
  write_table(
      folder / settings_name,
      fmt::format("theme = \"{}\"\nzoom = {}\nlive = {}\nshows_form = {}\n"
                  "form_width = {}\neditor_width = {}\neditor_height = {}\n",
                  settings.theme == Theme::light ? "light" : "dark", settings.zoom, settings.live,
                  layout.shows_form, layout.form, layout.editor_width, layout.editor_height));
}

void put_first(RecentFiles& recent, const std::string& path) {
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  recent.resize(std::min(recent.size(), most_recent_files));
}

RecentFiles load_recent_files(const fs::path& folder) {
  const Node table = read_table(folder / recent_name).value_or(Node());
  RecentFiles recent;
  if (const Node* files = table.find("files")) {
    for (const Node& file : files->children) {
      if (std::error_code error; fs::is_regular_file(file.string, error)) {
        recent.push_back(file.string);
      }
    }
  }
  return recent;
}

void save_recent_file(const fs::path& folder, const std::string& path) {
  RecentFiles recent = load_recent_files(folder);
  put_first(recent, path);
  std::string members = "files = [\n";
  for (const std::string& file : recent) {
    members += fmt::format("  {},\n", patch::string_of(file));
  }
  members += "]\n";
  // Throws for a name that is not UTF-8, which would spoil the whole list.
  parse_toml(members, recent_name);
  write_table(folder / recent_name, members);
}

}  // namespace kernelpad::gui

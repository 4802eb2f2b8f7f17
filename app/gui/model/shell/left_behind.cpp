#include "model/shell/left_behind.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "experiment/patch.h"
#include "model/shell/paths.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> quoted_includes(const std::string& text) {
  std::vector<std::string> names;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const size_t quote = line.find('"');
    const std::string_view directive = trimmed(std::string_view(line).substr(0, quote));
    if (quote != std::string::npos && directive.starts_with('#') &&
        trimmed(directive.substr(1)) == "include") {
      names.push_back(line.substr(quote + 1, line.find('"', quote + 1) - quote - 1));
    }
  }
  return names;
}

// Where the folder starts in an option, if it names one to look in for headers.
size_t folder_start(std::string_view option, std::string_view previous) {
  for (const std::string_view flag : {"-I", "--include-path"}) {
    if (previous == flag) {
      return 0;
    }
    if (option.starts_with(flag)) {
      return option.find_first_not_of(" =", flag.size());
    }
  }
  return std::string::npos;
}

}  // namespace

std::vector<std::string> folders_left_behind(const std::vector<Write>& writes) {
  std::vector<std::string> folders;
  for (const Write& write : writes) {
    const fs::path folder = fs::path(write.from).parent_path();
    for (const std::string& name : quoted_includes(write.bytes)) {
      const std::string header = normal_path(folder / name);
      const std::string sought = normal_path(fs::path(write.path).parent_path() / name);
      if (sought == header || !is_there(header) ||
          std::ranges::count(writes, sought, &Write::path) > 0) {
        continue;
      }
      if (is_there(sought) && read_file(sought) != read_file(header)) {
        throw Error(fmt::format("the copy would include {} in place of {}; choose another folder",
                                sought, header));
      }
      if (std::ranges::count(folders, folder.string()) == 0) {
        folders.push_back(folder);
      }
    }
  }
  return folders;
}

std::string with_include_folders(std::string experiment, const Node& root,
                                 const fs::path& old_folder,
                                 const std::vector<std::string>& folders) {
  int index = 0;
  if (const Node* options = root.find("options")) {
    std::string_view previous;
    for (const Node& option : options->children) {
      const std::string& text = option.string;
      const size_t start = folder_start(text, previous);
      if (start < text.size() && text[start] != '/') {
        const std::string folder = normal_path(old_folder / text.substr(start));
        if (!is_below(folder, old_folder)) {
          const std::string value = patch::string_of(text.substr(0, start) + folder);
          experiment = patch::set(experiment, {"options", index}, value);
        }
      }
      previous = text;
      ++index;
    }
  } else if (!folders.empty()) {
    experiment = patch::set(experiment, {"options"}, "[]");
  }
  for (const std::string& folder : folders) {
    const std::string value = patch::string_of("-I" + folder);
    experiment = patch::set(experiment, {"options", index++}, value);
  }
  return experiment;
}

}  // namespace kernelpad::gui

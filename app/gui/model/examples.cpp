#include "model/examples.h"

#include <algorithm>
#include <fstream>

#include "model/workspace.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

std::string first_comment(const std::filesystem::path& path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) {
      return std::string(trimmed(std::string_view(line).substr(1)));
    }
  }
  return "";
}

}  // namespace

std::vector<Example> find_examples(const std::filesystem::path& folder) {
  std::vector<Example> examples;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".toml") {
      examples.push_back({entry.path().stem(), first_comment(entry.path()), entry.path()});
    }
  }
  std::ranges::sort(examples, {}, &Example::name);
  return examples;
}

Preview preview_of(const Example& example) {
  try {
    Workspace workspace(example.path.parent_path());
    workspace.open(example.path);
    const Document& main = workspace.main_document();
    const Document& shown = main.is_text() ? main : *workspace.experiment();
    return {shown.path, shown.bytes};
  } catch (const Error& error) {
    return {"", error.what()};
  }
}

}  // namespace kernelpad::gui

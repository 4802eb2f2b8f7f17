#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernelpad::gui {

struct Example {
  std::string name;
  std::string description;  // the experiment's first comment line
  std::filesystem::path path;
};

// The experiments in a folder, by name; none if it cannot be read.
std::vector<Example> find_examples(const std::filesystem::path& folder);

struct Preview {
  std::string path;
  std::string text;
};

// Its source or, if that is not text, its experiment; or else why neither can be read.
Preview preview_of(const Example& example);

}  // namespace kernelpad::gui

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editor/editor.h"
#include "layout.h"
#include "model/examples.h"
#include "model/workspace.h"
#include "panels/dialog.h"
#include "runner.h"
#include "widgets/mismatch_strip.h"

namespace kernelpad::gui {

enum class ResultTab { problems, checks, output };

// All that the window holds. Panels draw it; commands and actions change it.
struct App {
  App(const std::filesystem::path& example_folder, std::string device, std::function<void()> wake)
      : workspace(example_folder),
        runner(std::move(device), std::move(wake)),
        examples(find_examples(example_folder)) {}

  Workspace workspace;
  Runner runner;
  std::vector<Example> examples;

  Layout layout = load_layout();
  std::map<int, Editor> editors;  // by document id
  MismatchStrip mismatch_strip;
  std::optional<Dialog> dialog;

  // Requests to the panels, which clear them.
  int wanted_document = 0;
  bool editor_wants_focus = false;
  std::optional<ResultTab> wanted_tab;
  int next_problem = 0;

  // Run when the frame has been drawn, so that nothing changes under a panel. Each may throw Error.
  std::vector<std::function<void()>> deferred;
  bool quit = false;
};

}  // namespace kernelpad::gui

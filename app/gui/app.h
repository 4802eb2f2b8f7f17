#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "buffers/buffer_views.h"
#include "code/code_views.h"
#include "editor/editors.h"
#include "form/form_state.h"
#include "layout.h"
#include "model/examples.h"
#include "model/workspace.h"
#include "panels/dialog.h"
#include "results/console.h"
#include "runner.h"
#include "widgets/mismatch_strip.h"

namespace kernelpad::gui {

enum class ResultTab { problems, checks, output, log };
enum class CodeTab { ptx, sass, both, buffers };

// All that the window holds. Panels draw it; commands and actions change it.
struct App {
  App(const std::filesystem::path& example_folder, std::string device,
      const std::function<void()>& wake)
      : workspace(example_folder),
        runner(std::move(device), wake),
        examples(find_examples(example_folder)),
        code_views(wake) {}

  Workspace workspace;
  Runner runner;
  std::vector<Example> examples;

  Layout layout = load_layout();
  Editors editors;
  CodeViews code_views;
  BufferViews buffer_views;
  FormState form;
  ResultViews result_views;
  MismatchStrip mismatch_strip;
  std::optional<Dialog> dialog;

  // Where the editor's cursor is, which the editor sets each frame; and the source line that the
  // mouse's line of PTX or SASS came from, which the code panel sets and the editor tints.
  Location cursor;
  Location linked_line;

  // Requests to the panels, which clear them.
  int wanted_document = 0;
  bool editor_wants_focus = false;
  std::optional<ResultTab> wanted_tab;
  std::optional<CodeTab> wanted_code_tab;
  int next_problem = 0;

  // Run when the frame has been drawn, so that nothing changes under a panel. Each may throw Error.
  std::vector<std::function<void()>> deferred;
  bool quit = false;
};

}  // namespace kernelpad::gui

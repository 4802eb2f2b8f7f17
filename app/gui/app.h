#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "buffers/buffer_views.h"
#include "code/code_views.h"
#include "disk_watch.h"
#include "editor/editors.h"
#include "form/form_state.h"
#include "model/examples.h"
#include "model/shell/memory.h"
#include "model/workspace.h"
#include "panels/dialog.h"
#include "results/console.h"
#include "runner.h"
#include "widgets/mismatch_strip.h"

namespace kernelpad::gui {

enum class ResultTab { problems, checks, output, log };
enum class CodeTab { ptx, sass, both, buffers };
// The panel that has the whole window.
enum class Solo { none, editor, code };

// All that the window holds. Panels draw it; commands and actions change it.
struct App {
  App(const std::filesystem::path& example_folder, std::string device,
      const std::function<void()>& wake)
      : workspace(example_folder),
        runner(std::move(device), wake),
        examples(find_examples(example_folder)),
        memory(config_folder(), state_folder(), wake),
        disk_watch(wake),
        code_views(wake) {}

  Workspace workspace;
  Runner runner;
  std::vector<Example> examples;
  Memory memory;
  DiskWatch disk_watch;

  Settings settings = memory.settings();
  Solo solo = Solo::none;
  Editors editors;
  CodeViews code_views;
  BufferViews buffer_views;
  FormState form;
  ResultViews result_views;
  MismatchStrip mismatch_strip;
  std::optional<Dialog> dialog;
  std::vector<std::string> conflicts;  // paths that are still to be asked about
  // A few words in the menu bar, until the countdown ends.
  std::string notice;
  Countdown notice_end;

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

#include <csignal>
#include <exception>
#include <span>
#include <string>

#include <fmt/format.h>

#include "actions.h"
#include "shell.h"
#include "support/files.h"
#include "upkeep.h"
#include "widgets/theme.h"
#include "window.h"

namespace kernelpad::gui {
namespace {

struct Arguments {
  std::string device = "auto";
  std::string file;
};

// People's command lines go to `kernelpad`, which passes on only these.
Arguments parse_arguments(std::span<char*> words) {
  Arguments arguments;
  if (words.size() >= 2 && std::string_view(words[0]) == "--device") {
    arguments.device = words[1];
    words = words.subspan(2);
  }
  if (words.size() > 1 || (words.size() == 1 && words[0][0] == '-')) {
    throw Error("usage: kernelpad-gui [--device DEVICE] [FILE]");
  }
  arguments.file = words.empty() ? "" : words[0];
  return arguments;
}

void open_first_file(App& app, const std::string& file, const std::filesystem::path& examples) {
  if (file.empty()) {
    open_file(app, examples / "saxpy.toml", Goal::run);
  } else {
    open_file(app, file);
  }
}

void take_desktop_requests(Window& window, App& app) {
  if (window.take_close_request()) {
    app.deferred.emplace_back([&app] { quit(app); });
  }
  if (const std::vector<std::string> files = window.take_dropped_files(); !files.empty()) {
    app.deferred.emplace_back([&app, files] { open_dropped_files(app, files); });
  }
}

std::string dialog_title(const App& app) {
  return app.dialog ? title_of(*app.dialog) : "";
}

void run(const Arguments& arguments) {
  // A save that meets a limit on file size must fail, not end the program.
  std::signal(SIGXFSZ, [](int) {});
  const std::filesystem::path share = program_folder().parent_path() / "share/kernelpad";
  Window window;
  load_fonts(share / "fonts");
  const std::filesystem::path examples = share / "kernels/examples";
  App app(examples, arguments.device, [&window] { window.wake(); });
  const Commands commands(app.examples);
  attempt(app, [&] { open_first_file(app, arguments.file, examples); });
  if (!app.dialog) {
    offer_recovery(app);
  }

  while (!app.quit) {
    window.wait(app.runner.progress().has_value(), seconds_to_upkeep(app));
    take_desktop_requests(window, app);
    window.begin_frame(app.settings.theme, app.settings.zoom);
    const std::string dialog = dialog_title(app);
    if (run_frame(app, commands)) {
      window.settle();
    }
    if (dialog_title(app) != dialog) {
      window.hold_input();
    }
    window.end_frame(window_title(app));
  }
  app.memory.drop_text();
}

}  // namespace
}  // namespace kernelpad::gui

int main(int count, char** words) {
  try {
    kernelpad::gui::run(kernelpad::gui::parse_arguments(std::span(words, count).subspan(1)));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "kernelpad: {}\n", error.what());
    return 2;
  }
}

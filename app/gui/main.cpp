#include <exception>
#include <span>
#include <string>

#include <fmt/format.h>

#include "actions.h"
#include "shell.h"
#include "support/files.h"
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

void run(const Arguments& arguments) {
  const std::filesystem::path share = program_folder().parent_path() / "share/kernelpad";
  Window window;
  load_fonts(share / "fonts");
  const std::filesystem::path examples = share / "kernels/examples";
  App app(examples, arguments.device, Window::wake);
  const Commands commands(app.examples);
  app.deferred.emplace_back([&] {
    if (arguments.file.empty()) {
      open_file(app, examples / "saxpy.toml", Goal::run);
    } else {
      open_file(app, arguments.file);
    }
  });

  while (!app.quit) {
    window.wait(app.runner.progress().has_value());
    if (window.take_close_request()) {
      app.deferred.emplace_back([&] { leave_documents(app, [&] { app.quit = true; }); });
    }
    window.begin_frame(app.layout.zoom);
    if (run_frame(app, commands)) {
      window.settle();
    }
    window.end_frame(window_title(app));
  }
  save_layout(app.layout);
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

#include <array>
#include <optional>

#include <poll.h>
#include <sys/eventfd.h>

#include "commands.h"
#include "console.h"
#include "engine/file_watcher.h"
#include "engine/load.h"
#include "engine/session.h"

namespace kernelpad::cli {
namespace {

// What can be known before the first run, which a save may have to end.
std::vector<Dependency> first_files(const Request& request) {
  std::vector<Dependency> files;
  try {
    load_experiment(request, files);
  } catch (const Error&) {
    if (files.empty() || !files[0].exists) {
      throw;  // there is nothing to mend
    }
  }
  return files;
}

}  // namespace

int watch(const RunOptions& options) {
  const Interrupt interrupt;
  const Descriptor news(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  const auto wake = [&] { eventfd_write(news.get(), 1); };
  const std::stop_callback wake_on_interrupt(interrupt.token(), wake);
  FileWatcher watcher;
  watcher.watch(first_files(options.request));
  Session session(wake);
  std::optional<ProgressBar> bar;

  int status = exit_status(Status::stopped);
  for (bool due = true; !interrupt.token().stop_requested();) {
    if (due) {
      session.submit(options.request);
      bar.emplace();
    }
    std::array<pollfd, 2> waits = {{{news.get(), POLLIN}, {watcher.descriptor().get(), POLLIN}}};
    poll(waits.data(), waits.size(), -1);
    eventfd_t ignored = 0;
    eventfd_read(news.get(), &ignored);

    due = watcher.take_saves();
    if (const std::optional<Outcome> outcome = session.take_outcome()) {
      bar.reset();
      due = watcher.watch(outcome->files) || due;
      status = exit_status(outcome->report.status);
      print_report(outcome->report, options.json);
      print(options.json ? ""
                         : pen_for(stdout)(Ink::dim, "Watching for a save; Ctrl-C ends.") + "\n\n");
    } else if (const std::optional<Progress> progress = session.progress(); progress && bar) {
      bar->update(*progress);
    }
  }
  return status;
}

}  // namespace kernelpad::cli

#include "commands.h"
#include "console.h"
#include "engine/engine.h"

namespace kernelpad::cli {

int run(const RunOptions& options) {
  const Interrupt interrupt;
  Engine engine(Lifetime::one_request);
  const Report report = [&] {
    ProgressBar bar;
    const auto show = [&](const Progress& progress) { bar.update(progress); };
    return engine.process(options.request, interrupt.token(), show).report;
  }();
  print_report(report, options.json);
  return exit_status(report.status);
}

}  // namespace kernelpad::cli

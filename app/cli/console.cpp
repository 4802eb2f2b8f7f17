#include "console.h"

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include <fmt/format.h>
#include <unistd.h>

#include "report/json.h"

namespace kernelpad::cli {
namespace {

using namespace std::chrono_literals;

bool is_terminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

// Filled up to the share that is done or, where that is unknown, with a piece that sweeps across.
std::string bar_text(const Progress& progress, uint64_t frame, Pen pen) {
  constexpr uint64_t width = 24;
  constexpr uint64_t piece = 5;
  std::string bar;
  for (uint64_t cell = 0; cell < width; ++cell) {
    const bool lit = progress.total > 1 ? cell < progress.done * width / progress.total
                                        : (cell + width - frame % width) % width < piece;
    bar += lit ? pen(Ink::good, "━") : pen(Ink::dim, "─");
  }
  return bar;
}

}  // namespace

Pen pen_for(std::FILE* stream) {
  return {is_terminal(stream) && std::getenv("NO_COLOR") == nullptr};
}

void print(std::string_view text, std::FILE* stream) {
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0) {
    throw Error(fmt::format("cannot write the output: {}", std::strerror(errno)));
  }
}

void print_report(const Report& report, bool json) {
  print(json ? to_json(report) + "\n" : report_text(report, pen_for(stdout)));
}

int print_error(const Error& error, bool json) {
  Report report;
  record_error(report, error);
  if (json) {
    std::puts(to_json(report).c_str());
  }
  const std::string label = pen_for(stderr)(Ink::bad, "error:");
  std::fputs(fmt::format("kernelpad: {} {}\n", label, report.message).c_str(), stderr);
  return exit_status(report.status);
}

Interrupt::Interrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  listener_ = std::thread([this, signals] {
    int number = 0;
    sigwait(&signals, &number);
    source_.request_stop();
  });
}

Interrupt::~Interrupt() {
  pthread_kill(listener_.native_handle(), SIGINT);
  listener_.join();
}

ProgressBar::ProgressBar() {
  if (is_terminal(stderr)) {
    animator_ = std::jthread([this](const std::stop_token& quit) { animate(quit); });
  }
}

void ProgressBar::update(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  progress_ = progress;
}

void ProgressBar::animate(const std::stop_token& quit) {
  constexpr const char* erase_line = "\r\x1b[K";
  const auto start = std::chrono::steady_clock::now();
  std::condition_variable_any sleeper;
  std::unique_lock lock(mutex_);
  const auto sleep = [&](auto time) {
    return !sleeper.wait_for(lock, quit, time, [&] { return quit.stop_requested(); });
  };
  if (!sleep(400ms)) {
    return;
  }
  uint64_t frame = 0;
  do {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const std::string line = fmt::format("{}  {}  {}  {:.1f} s", erase_line,
                                         bar_text(progress_, frame++, pen_for(stderr)),
                                         to_string(progress_), elapsed.count());
    std::fputs(line.c_str(), stderr);
  } while (sleep(80ms));
  std::fputs(erase_line, stderr);
}

}  // namespace kernelpad::cli

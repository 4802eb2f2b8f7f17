#pragma once

#include <cstdio>
#include <mutex>
#include <stop_token>
#include <string_view>
#include <thread>

#include "report/progress.h"
#include "report/terminal.h"

namespace kernelpad::cli {

// In colour if the stream is a terminal and NO_COLOR is not set.
Pen pen_for(std::FILE* stream);

// Writes and flushes. Throws Error if that fails.
void print(std::string_view text, std::FILE* stream = stdout);

void print_report(const Report& report, bool json);

// For an error that no report holds. Returns the exit status.
int print_error(const Error& error, bool json);

// Turns Ctrl-C into a request to stop. Make it before any other thread, which would get the signal.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::thread listener_;
};

// A line on standard error, if that is a terminal, for work that takes more than a moment.
class ProgressBar {
 public:
  ProgressBar();

  // From any thread.
  void update(const Progress& progress);

 private:
  void animate(const std::stop_token& quit);

  std::mutex mutex_;
  Progress progress_;
  std::jthread animator_;
};

}  // namespace kernelpad::cli

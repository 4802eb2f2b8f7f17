#pragma once

#include <string>
#include <vector>

#include "engine/request.h"

// A file for each command. Each returns the exit status, and throws Error for what has no report.
namespace kernelpad::cli {

struct RunOptions {
  Request request;
  bool json = false;
  bool watch = false;
};
int run(const RunOptions& options);
int watch(const RunOptions& options);

struct TestOptions {
  Request request;  // for every experiment, but for its file
  std::vector<std::string> paths;
  std::vector<std::string> sources;
  std::string junit;
  std::string csv;
  unsigned jobs = 1;
  bool json = false;
};
int test(const TestOptions& options);

struct CompileOptions {
  Request request;
  std::string emit = "ptx";
  std::vector<std::string> architectures;
  std::string output;
};
int compile(const CompileOptions& options);

int devices(bool json);

// Throws Error for a bare word that names no file, which is likely a misspelt command.
void check_not_a_command(const std::string& file);

// Becomes the window's process.
int open_window(const std::string& file, const std::string& device);

}  // namespace kernelpad::cli

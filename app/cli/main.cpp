#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "engine/load.h"
#include "engine/serve.h"

namespace kernelpad::cli {
namespace {

void add_device_option(CLI::App& command, std::string& device) {
  const auto check = [](const std::string& text) {
    return is_device_selector(text) ? "" : "it must be auto, cpu, gpu or gpu:N";
  };
  command.add_option("--device", device, "auto (a GPU if there is one), cpu, gpu or gpu:N")
      ->type_name("DEVICE")
      ->check(check);
}

void add_source_options(CLI::App& command, Overrides& overrides) {
  const auto repeatable = [&](const char* flag, auto& values, const char* type, const char* help) {
    command.add_option(flag, values, help)->type_name(type)->allow_extra_args(false);
  };
  repeatable("--set", overrides.settings, "NAME=VALUE", "Change a var or a define");
  repeatable("-D", overrides.defines, "NAME[=VALUE]", "Define a macro");
  repeatable("-I", overrides.include_folders, "FOLDER", "Look for headers here too");
  command.add_option("--kernel", overrides.kernel, "Use this kernel")->type_name("NAME");
}

void add_launch_options(CLI::App& command, Request& request) {
  Overrides& overrides = request.overrides;
  add_device_option(command, request.device);
  add_source_options(command, overrides);
  command.add_option("--grid", overrides.grid, "Blocks in the grid")->type_name("X[,Y[,Z]]");
  command.add_option("--block", overrides.block, "Threads in a block")->type_name("X[,Y[,Z]]");
  command.add_option("--shared", overrides.shared, "Dynamic shared memory")->type_name("BYTES");
  command.add_flag("--no-sanitize")->group("");  // as it always is, in this version
  command.add_option("--timeout", overrides.timeout, "Time for the launches; 0 sets no limit")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 1e9).description(""));
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App* command = app.add_subcommand("run", "Compile, launch and verify");
  command->add_option("FILE", options.request.file, "An experiment, or the source beside one")
      ->required();
  add_launch_options(*command, options.request);
  command->add_option("--source", options.request.overrides.source, "Use this source instead")
      ->type_name("FILE");
  command
      ->add_option("--ptx", options.request.overrides.ptx, "Launch this edit of the source's PTX")
      ->type_name("FILE");
  command->add_flag("--json", options.json, "Print the report as one line of JSON");
  command->add_flag("--watch", options.watch, "Run again at each save");
  return command;
}

CLI::App* add_test(CLI::App& app, TestOptions& options) {
  CLI::App* command = app.add_subcommand("test", "Run every experiment under the paths");
  command->add_option("PATH", options.paths, "Experiments, or folders of them")->required();
  add_launch_options(*command, options.request);
  command->add_option("--source", options.sources, "Run each with each of these sources instead")
      ->type_name("FILE");
  command->add_option("--junit", options.junit, "Write the results as JUnit XML")
      ->type_name("FILE");
  command->add_option("--csv", options.csv, "Write the results as CSV")->type_name("FILE");
  command->add_option("-j,--jobs", options.jobs, "Experiments to run at once")
      ->type_name("N")
      ->check(CLI::Range(1, 256).description(""));
  command->add_flag("--json", options.json, "Print one report a line");
  return command;
}

CLI::App* add_compile(CLI::App& app, CompileOptions& options) {
  CLI::App* command = app.add_subcommand("compile", "Compile a source, with no device");
  command->add_option("FILE", options.request.file, "A source or an experiment")->required();
  command->add_option("--emit", options.emit, "What to make; ptx by default")
      ->check(CLI::IsMember({"ptx", "cubin", "fatbin", "sass", "signature"}));
  command
      ->add_option("--arch", options.architectures,
                   "sm_90 by default; a fatbin takes several, or all")
      ->type_name("sm_NN[,...]")
      ->delimiter(',')
      ->allow_extra_args(false);
  command->add_option("-o,--output", options.output, "Write to this file")->type_name("FILE");
  add_source_options(*command, options.request.overrides);
  return command;
}

int dispatch(int argc, char** argv) {
  CLI::App app("Kernelpad: edit a CUDA kernel, run it, and see it verified.", "kernelpad");
  app.set_version_flag("--version", KERNELPAD_VERSION);
  app.require_subcommand(0, 1);
  Request window;
  app.add_option("FILE", window.file, "Open this experiment or source in the window");
  add_device_option(app, window.device);

  RunOptions run_options;
  TestOptions test_options;
  CompileOptions compile_options;
  bool devices_json = false;
  const CLI::App* run_command = add_run(app, run_options);
  const CLI::App* test_command = add_test(app, test_options);
  const CLI::App* compile_command = add_compile(app, compile_options);
  CLI::App* devices_command = app.add_subcommand("devices", "List the devices and their limits");
  devices_command->add_flag("--json", devices_json, "Print them as JSON");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    check_not_a_command(window.file);
    throw Error(fmt::format("{}; see kernelpad --help", error.what()));
  }
  if (!app.get_subcommands().empty() && (!window.file.empty() || app.count("--device") > 0)) {
    throw Error("put the command first, as in: kernelpad run FILE --device cpu");
  }
  if (run_command->parsed()) {
    return run_options.watch ? watch(run_options) : run(run_options);
  }
  if (test_command->parsed()) {
    return test(test_options);
  }
  if (compile_command->parsed()) {
    return compile(compile_options);
  }
  return devices_command->parsed() ? devices(devices_json)
                                   : open_window(window.file, window.device);
}

}  // namespace
}  // namespace kernelpad::cli

int main(int argc, char** argv) {
  using namespace kernelpad;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments == std::vector<std::string>{"worker", "compiler"}) {
    serve_compiler();
  }
  if (arguments.size() == 3 && arguments[0] == "worker" && arguments[1] == "device") {
    serve_device(arguments[2]);
  }
  try {
    return cli::dispatch(argc, argv);
  } catch (const Error& error) {
    return cli::print_error(error, std::ranges::find(arguments, "--json") != arguments.end());
  }
}

#include "engine/load.h"

#include <fmt/format.h>

#include "engine/dependencies.h"
#include "experiment/file_names.h"

namespace kernelpad {
namespace {

namespace fs = std::filesystem;

void check_source_name(const fs::path& file, const Location& where, std::string_view or_else) {
  if (!is_source_name(file)) {
    throw Error(fmt::format("{} is not {}a .cu, .cuh, .ptx, .cubin or .fatbin file",
                            file.filename().string(), or_else),
                where);
  }
}

// Notes the file as it was read, or as absent.
std::string read_noted(const std::string& file, const Unsaved& unsaved,
                       std::vector<Dependency>& files) {
  files.push_back({file, false});
  std::string text = read_file(file, unsaved);
  files.back() = dependency_on(file, text);
  return text;
}

Experiment read_experiment(const std::string& file, const Unsaved& unsaved,
                           std::vector<Dependency>& files) {
  return parse_experiment(read_noted(file, unsaved, files), file);
}

void check_source(const std::string& file, const Location& where, const Unsaved& unsaved,
                  std::vector<Dependency>& files) {
  check_source_name(file, where, "");
  try {
    read_noted(file, unsaved, files);
  } catch (const Error& error) {
    throw Error(error.what(), where);
  }
}

Experiment experiment_beside(const std::string& source, const Request& request,
                             std::vector<Dependency>& files) {
  check_source_name(source, {}, "an experiment (.toml), nor ");
  check_source(source, {}, request.unsaved, files);
  const std::string file = fs::path(source).replace_extension(".toml");
  if (observe(file, request.unsaved).exists) {
    Experiment experiment = read_experiment(file, request.unsaved, files);
    if (experiment.source != source) {
      apply({.source = source}, experiment);
    }
    return experiment;
  }
  files.push_back({file, false});
  if (request.goal != Goal::compile) {
    throw Error(
        fmt::format("there is no {} beside {} to say how to launch it; write one, or open "
                    "the source in the window and fill in the form",
                    fs::path(file).filename().string(), fs::path(source).filename().string()));
  }
  return {.file = file, .source = source};
}

}  // namespace

Experiment load_experiment(const Request& request, std::vector<Dependency>& files) {
  const std::string file = normal_path(request.file);
  if (std::error_code ignored; fs::is_directory(file, ignored)) {
    throw Error(
        fmt::format("{} is a folder; `kernelpad test` runs the experiments in one", request.file));
  }
  Experiment experiment = file.ends_with(".toml") ? read_experiment(file, request.unsaved, files)
                                                  : experiment_beside(file, request, files);
  apply(request.overrides, experiment);
  if (request.goal == Goal::compile && experiment.launches.empty() &&
      !request.overrides.kernel.empty()) {
    // So that a template is instantiated.
    experiment.launches.push_back({.kernel = {.string = request.overrides.kernel}});
  }
  check_source(experiment.source, experiment.source_where, request.unsaved, files);
  if (const std::string& ptx = request.overrides.ptx; !ptx.empty() && !ptx.ends_with(".ptx")) {
    throw Error(fmt::format("--ptx takes a .ptx file, not {}", ptx));
  }
  for (const LaunchSpec& reference : experiment.references) {
    if (!reference.source.empty()) {
      check_source(reference.source, reference.where, request.unsaved, files);
    }
  }
  return experiment;
}

bool is_device_selector(std::string_view text) {
  constexpr std::string_view numbered = "gpu:";
  return text == "auto" || text == "cpu" || text == "gpu" ||
         (text.starts_with(numbered) && text != numbered &&
          text.find_first_not_of("0123456789", numbered.size()) == std::string_view::npos);
}

}  // namespace kernelpad

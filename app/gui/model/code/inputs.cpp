#include "model/code/inputs.h"

#include <algorithm>
#include <utility>

#include "experiment/scope.h"

namespace kernelpad::gui {
namespace {

// All that the compiler is told, apart from the texts.
std::vector<std::string> settings_of(const Experiment& experiment, const Scope& scope) {
  std::vector<std::string> settings = experiment.include_folders;
  settings.push_back(experiment.source);
  std::ranges::transform(experiment.options, std::back_inserter(settings), &Node::string);
  for (const Node& define : experiment.defines) {
    settings.push_back(define.key + '=' + macro_text(define));
  }
  for (const auto* launches : {&experiment.launches, &experiment.references}) {
    for (const LaunchSpec& launch : *launches) {
      if (launch.kernel.string.find('<') != std::string::npos) {
        settings.push_back(scope.kernel_name(launch.kernel.string));
      }
    }
  }
  return settings;
}

std::optional<LaunchShape> shape_of(const LaunchSpec& launch, const Scope& scope) {
  if (!launch.block || !launch.source.empty()) {
    return std::nullopt;
  }
  const Node& block = *launch.block;
  try {
    int64_t threads = 1;
    for (const Node& size : block.kind == Node::Kind::list ? block.children : std::vector{block}) {
      threads *= scope.integer(size, "'block'", 1, INT32_MAX / threads);
    }
    const int64_t shared =
        launch.shared ? scope.integer(*launch.shared, "'shared'", 0, INT32_MAX) : 0;
    return LaunchShape{scope.kernel_name(launch.kernel.string), static_cast<uint32_t>(threads),
                       static_cast<uint32_t>(shared)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

void CodeInputs::follow(const Workspace& workspace, const std::vector<Dependency>& files,
                        int architecture) {
  const int earlier = std::exchange(architecture_, architecture);
  const bool new_device = earlier != 0 && earlier != architecture;
  const bool new_text = follow_texts(workspace);
  const bool new_header = follow_disk(workspace, files);
  const bool new_settings = follow_experiment(workspace);
  if (new_device || new_text || new_header || new_settings) {
    ++edition_;
  }
}

// Opening a header changes nothing, and closing one does only if that drops its edits.
bool CodeInputs::follow_texts(const Workspace& workspace) {
  std::map<int, Text> earlier = std::exchange(texts_, {});
  bool changed = false;
  for (const Document& document : workspace.documents()) {
    if (&document == workspace.experiment() || &document == workspace.ptx_fork()) {
      continue;
    }
    texts_[document.id] = {document.revision, document.modified()};
    const auto old = earlier.extract(document.id);
    changed |= old ? old.mapped().revision != document.revision : &document == workspace.source();
  }
  return changed ||
         std::ranges::any_of(earlier, [](const auto& gone) { return gone.second.modified; });
}

// A header that is not open can still change.
bool CodeInputs::follow_disk(const Workspace& workspace, const std::vector<Dependency>& files) {
  bool changed = false;
  for (const Dependency& file : files) {
    uint64_t& hash = hashes_.try_emplace(file.file, file.hash).first->second;
    changed |= std::exchange(hash, file.hash) != file.hash &&
               std::ranges::count(workspace.documents(), file.file, &Document::path) == 0;
  }
  return changed;
}

// An experiment that cannot be read says nothing new about the code.
bool CodeInputs::follow_experiment(const Workspace& workspace) {
  const uint64_t revision =
      workspace.experiment() != nullptr ? workspace.experiment()->revision : 0;
  if (std::exchange(experiment_revision_, revision) == revision) {
    return false;
  }
  launches_.clear();
  try {
    const Experiment experiment =
        parse_experiment(workspace.experiment_text(), workspace.request_file());
    const Scope scope(experiment);
    for (const auto* launches : {&experiment.launches, &experiment.references}) {
      for (const LaunchSpec& launch : *launches) {
        const std::optional<LaunchShape> shape = shape_of(launch, scope);
        if (shape && std::ranges::count(launches_, *shape) == 0) {
          launches_.push_back(*shape);
        }
      }
    }
    const std::vector<std::string> earlier =
        std::exchange(settings_, settings_of(experiment, scope));
    return earlier != settings_;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace kernelpad::gui

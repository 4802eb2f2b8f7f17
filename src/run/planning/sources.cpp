#include "run/planning/sources.h"

#include <algorithm>

#include "compile/builtin_types.h"

namespace kernelpad {
namespace {

void add_once(std::vector<std::string>& items, const std::string& item) {
  if (std::ranges::find(items, item) == items.end()) {
    items.push_back(item);
  }
}

CompileJob job_for(const Experiment& experiment, const std::string& file) {
  CompileJob job = {.file = file, .include_folders = experiment.include_folders};
  std::ranges::transform(experiment.options, std::back_inserter(job.options), &Node::string);
  for (const Node& define : experiment.defines) {
    job.defines.push_back({define.key, macro_text(define)});
  }
  return job;
}

}  // namespace

std::vector<CompileJob> compile_jobs(const Experiment& experiment, const Scope& scope) {
  std::vector<CompileJob> jobs = {job_for(experiment, experiment.source)};
  for (const BufferSpec& buffer : experiment.buffers) {
    if (!builtin_type(buffer.type.string)) {
      add_once(jobs[0].types, buffer.type.string);
    }
  }
  for (const auto* launches : {&experiment.launches, &experiment.references}) {
    for (const LaunchSpec& launch : *launches) {
      const std::string& file = launch.source.empty() ? experiment.source : launch.source;
      auto job = std::ranges::find(jobs, file, &CompileJob::file);
      if (job == jobs.end()) {
        job = jobs.insert(job, job_for(experiment, file));
      }
      if (launch.kernel.string.find('<') != std::string::npos) {
        add_once(job->instances, scope.kernel_name(launch.kernel.string));
      }
    }
  }
  return jobs;
}

Location place_of_culprit(const Experiment& experiment, const Scope& scope,
                          const std::string& culprit) {
  if (culprit.empty()) {
    return {};
  }
  for (const Node& option : experiment.options) {
    if (option.string == culprit) {
      return option.where;
    }
  }
  for (const Node& define : experiment.defines) {
    if (define.key == culprit) {
      return define.where;
    }
  }
  for (const BufferSpec& buffer : experiment.buffers) {
    if (buffer.type.string == culprit) {
      return buffer.type.where;
    }
  }
  for (const auto* launches : {&experiment.launches, &experiment.references}) {
    for (const LaunchSpec& launch : *launches) {
      if (scope.kernel_name(launch.kernel.string) == culprit) {
        return launch.kernel.where;
      }
    }
  }
  return {};
}

SourceFacts facts_of(const CompileJob& job, const CompileResult& result) {
  SourceFacts facts = {job.file, result.signature, result.instance_symbols};
  for (size_t index = 0; index < result.signature.types.size(); ++index) {
    facts.types[job.types.at(index)] = result.signature.types[index];
  }
  return facts;
}

}  // namespace kernelpad

#include "engine/build.h"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "device/cpu/cpu_device.h"
#include "run/planning/planner.h"

namespace kernelpad {
namespace {

using Results = std::vector<CompileResult>;

bool is_source_text(const std::string& file) {
  return file.ends_with(".cu") || file.ends_with(".cuh");
}

std::string file_name(const CompileJob& job) {
  return std::filesystem::path(job.file).filename();
}

// One compiler makes the code while the other makes the signatures, and then the harness.
class Builder {
 public:
  Builder(const Request& request, const Experiment& experiment, const BuildSettings& settings,
          Outcome& outcome)
      : request_(request),
        experiment_(experiment),
        settings_(settings),
        outcome_(outcome),
        scope_(experiment),
        jobs_(compile_jobs(experiment, scope_)) {
    for (CompileJob& job : jobs_) {
      job.unsaved = request.unsaved;
      job.architecture = settings.architecture;
      job.precompile_headers = settings.precompile_headers;
    }
  }

  std::optional<Plan> build() {
    auto coming = std::async(std::launch::async, [&] { return compile_all(CompileGoal::code); });
    const Results signatures = compile_all(CompileGoal::signature);
    // A fault in the source explains more than one in the launch, so that has to wait.
    std::future<Plan> planned = std::async(std::launch::deferred, [&] { return plan(signatures); });
    if (request_.goal != Goal::compile && signatures.back().error.empty()) {
      planned.wait();
    }
    const Results code = coming.get();

    note_files(code);
    for (size_t index = 0; index < code.size(); ++index) {
      note_log("Compile " + file_name(jobs_[index]), code[index].log);
    }
    for (size_t index = 0; index < signatures.size(); ++index) {
      note_log("Read the signatures of " + file_name(jobs_[index]), signatures[index].log);
    }
    note_log("Compile the fills and checks", harness_log_);
    for (const CompileResult& result : code) {
      note_diagnostics(result);
    }
    throw_if_failed(code.back());
    if (!signatures.back().error.empty()) {
      outcome_.report.diagnostics.clear();
      note_diagnostics(signatures.back());
      throw_if_failed(signatures.back());
    }
    check_same_text(code, signatures);
    outcome_.program = {code[0].image, signatures[0].signature, code[0].assembly};
    const std::optional<Image> edited = edited_ptx();
    if (request_.goal == Goal::compile) {
      return std::nullopt;
    }
    Plan result = planned.get();
    result.inspectable = request_.inspectable;
    add_images(code, result);
    if (edited) {
      launch_instead(*edited, result);
    }
    return result;
  }

 private:
  // Stops at the first failure, which is then the last result.
  Results compile_all(CompileGoal goal) const {
    Results results;
    for (CompileJob job : jobs_) {
      job.goal = goal;
      job.cubin = settings_.cubin && goal == CompileGoal::code;
      job.assembly = request_.assembly && job.cubin;
      if (goal == CompileGoal::code || request_.goal == Goal::compile) {
        job.types.clear();
      }
      CompileClient& compiler =
          goal == CompileGoal::code ? settings_.code_compiler : settings_.side_compiler;
      results.push_back(compiler.compile(job, settings_.stop));
      if (!results.back().error.empty()) {
        break;
      }
    }
    return results;
  }

  Plan plan(const Results& signatures) {
    std::vector<SourceFacts> sources;
    sources.reserve(jobs_.size());
    for (size_t index = 0; index < jobs_.size(); ++index) {
      sources.push_back(facts_of(jobs_[index], signatures[index]));
    }
    Draft draft = draft_plan(experiment_, scope_, sources);
    if (!draft.harness.text.empty()) {
      const CompileResult harness = settings_.side_compiler.compile(
          draft.harness.job(settings_.architecture, settings_.cubin), settings_.stop);
      harness_log_ = harness.log;
      if (!harness.error.empty()) {
        throw draft.harness.explain(harness.diagnostics, harness.error);
      }
      draft.plan.harness = harness.image;
    }
    return std::move(draft.plan);
  }

  void add_images(const Results& code, Plan& plan) const {
    for (size_t index = 0; index < code.size(); ++index) {
      plan.modules[index].image = code[index].image;
    }
    if (std::ranges::find(plan.checks, CheckKind::against_cpu, &PlannedCheck::kind) ==
        plan.checks.end()) {
      return;
    }
    plan.cpu_image = code[0].image;
    CompileJob job = jobs_[0];
    job.cubin = false;
    job.architecture = cpu::describe().architecture;
    if (job.architecture < settings_.architecture && is_source_text(job.file)) {
      const CompileResult older = settings_.code_compiler.compile(job, settings_.stop);
      throw_if_failed(older);
      plan.cpu_image = older.image;
    }
  }

  std::optional<Image> edited_ptx() const {
    if (request_.overrides.ptx.empty()) {
      return std::nullopt;
    }
    const CompileResult result =
        settings_.code_compiler.compile({CompileGoal::code, normal_path(request_.overrides.ptx),
                                         request_.unsaved, settings_.architecture},
                                        settings_.stop);
    note_files({result});
    note_diagnostics(result);
    throw_if_failed(result);
    return result.image;
  }

  // The source still gives the signatures, and the code of the references.
  static void launch_instead(const Image& image, Plan& plan) {
    plan.modules.push_back({image, plan.modules[0].variables});
    for (PlannedLaunch& launch : plan.launches) {
      launch.module = plan.modules.size() - 1;
    }
    if (plan.cpu_image) {
      plan.cpu_image = image;
    }
  }

  void note_log(const std::string& step, const std::vector<LoggedCall>& calls) const {
    for (const LoggedCall& call : calls) {
      outcome_.log.emplace_back(call).step = step;
    }
  }

  void note_files(const Results& results) const {
    for (const CompileResult& result : results) {
      outcome_.files.insert(outcome_.files.end(), result.dependencies.begin(),
                            result.dependencies.end());
    }
  }

  void note_diagnostics(const CompileResult& result) const {
    std::ranges::copy(result.diagnostics, std::back_inserter(outcome_.report.diagnostics));
  }

  void throw_if_failed(const CompileResult& result) const {
    if (result.error.empty()) {
      return;
    }
    const auto first =
        std::ranges::find(result.diagnostics, Severity::error, &Diagnostic::severity);
    if (result.culprit.empty() && first != result.diagnostics.end() && first->where.line > 0) {
      throw Error(result.status, first->message, first->where);
    }
    throw Error(result.status, result.error, place_of_culprit(experiment_, scope_, result.culprit));
  }

  // Arguments packed for one version of a kernel must never reach another.
  static void check_same_text(const Results& code, const Results& signatures) {
    for (size_t index = 0; index < code.size(); ++index) {
      const std::vector<Dependency>& others = signatures[index].dependencies;
      for (const Dependency& file : code[index].dependencies) {
        const auto other = std::ranges::find(others, file.file, &Dependency::file);
        if (other != others.end() && other->hash != file.hash) {
          throw Error(Status::stopped, file.file + " changed while it was compiled; run it again");
        }
      }
    }
  }

  const Request& request_;
  const Experiment& experiment_;
  const BuildSettings& settings_;
  Outcome& outcome_;
  Scope scope_;
  std::vector<CompileJob> jobs_;
  std::vector<LoggedCall> harness_log_;
};

}  // namespace

std::optional<Plan> build(const Request& request, const Experiment& experiment,
                          const BuildSettings& settings, Outcome& outcome) {
  return Builder(request, experiment, settings, outcome).build();
}

}  // namespace kernelpad

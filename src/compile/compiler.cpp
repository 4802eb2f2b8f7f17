#include "compile/compiler.h"

#include <optional>

#include "compile/culprit_error.h"
#include "compile/dependency.h"
#include "compile/nvrtc/precompiled_headers.h"
#include "compile/source_compile.h"

namespace kernelpad {
namespace {

void record(CompileResult& result, const Error& error) {
  result.error = error.what();
  result.status = error.status();
  if (!error.where().file.empty()) {
    result.diagnostics.push_back({Severity::error, error.where(), error.what()});
  }
}

}  // namespace

struct Compiler::State {
  std::optional<compile::Toolkit> toolkit;  // images are opened without it
  compile::PrecompiledHeaders precompiled;
};

Compiler::Compiler() : state_(std::make_unique<State>()) {}

Compiler::~Compiler() = default;

CompileResult Compiler::compile(const CompileJob& job) {
  CompileResult result;
  try {
    std::string bytes = compile::read_dependency(job.file, job.unsaved, result.dependencies);
    if (!state_->toolkit) {
      state_->toolkit = compile::load_toolkit();
    }
    compile::compile_source(job, std::move(bytes), *state_->toolkit, state_->precompiled, result);
  } catch (const compile::CulpritError& error) {
    record(result, error);
    result.culprit = error.culprit();
  } catch (const Error& error) {
    record(result, error);
  }
  return result;
}

void Compiler::remove_files() {
  state_->precompiled.remove_files();
}

}  // namespace kernelpad

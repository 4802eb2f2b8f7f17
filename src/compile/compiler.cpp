#include "compile/compiler.h"

#include <optional>

#include "compile/assembly/assemble.h"
#include "compile/dependency.h"
#include "compile/nvrtc/precompiled_headers.h"
#include "compile/open_image.h"
#include "compile/requests.h"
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
  // Images are opened without it.
  const compile::Toolkit& loaded_toolkit() {
    if (!toolkit) {
      toolkit = compile::load_toolkit();
    }
    return *toolkit;
  }

  std::optional<compile::Toolkit> toolkit;
  compile::PrecompiledHeaders precompiled;
};

Compiler::Compiler() : state_(std::make_unique<State>()) {}

Compiler::~Compiler() = default;

CompileResult Compiler::compile(const CompileJob& job) {
  CompileResult result;
  try {
    std::string bytes = compile::read_dependency(job.file, job.unsaved, result.dependencies);
    if (compile::is_image(job.file)) {
      compile::open_image(job, std::move(bytes), result);
      if (job.assembly) {
        result.assembly = compile::assemble_image(result.image, job.architecture,
                                                  state_->loaded_toolkit(), result.log);
      }
    } else {
      compile::compile_source(job, std::move(bytes), state_->loaded_toolkit(), state_->precompiled,
                              result);
    }
  } catch (const compile::CulpritError& error) {
    record(result, error);
    result.culprit = error.culprit();
  } catch (const Error& error) {
    record(result, error);
  } catch (const std::exception& error) {
    record(result,
           Error(Status::compile_error, std::string("the compile failed: ") + error.what()));
  }
  return result;
}

void Compiler::remove_files() {
  state_->precompiled.remove_files();
}

}  // namespace kernelpad

#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "compile/assembly.h"
#include "compile/signature.h"
#include "device/device.h"
#include "support/files.h"
#include "support/logged_call.h"

namespace kernelpad {

// What a job asks for. A run needs `code` and `signature`, and asks two compilers at once.
enum class CompileGoal {
  code,       // optimised PTX with line information, and a cubin
  signature,  // names, types and layouts
  harness,    // like `code`, for the project's generated text: no line information, least delay
};

struct Define {
  std::string name;
  std::string value;
};

struct CompileJob {
  CompileGoal goal = CompileGoal::code;
  std::string file;  // a normal_path to .cu or .cuh; or .ptx, .cubin or .fatbin, which are opened
  Unsaved unsaved;   // may hold `file` and its headers
  int architecture = 90;
  bool cubin = true;  // false stops at PTX
  std::vector<std::string> options;
  std::vector<std::string> include_folders;
  std::vector<Define> defines;
  // Template kernels to instantiate, as the user wrote them: "ops::scale<float, 3>".
  std::vector<std::string> instances;
  // Type names to look up in the source, for Signature::types.
  std::vector<std::string> types;
  // Worth its cost only in a process that will compile again.
  bool precompile_headers = false;
  bool assembly = false;  // with `code` and `cubin`: fill in CompileResult::assembly
};

// A file that a compile read or looked for. The result holds for as long as all are unchanged.
struct Dependency {
  std::string file;
  bool exists = false;  // as text in `unsaved`, or as a file that can be read
  uint64_t hash = 0;    // std::hash of the bytes that were compiled
};

// A failed compile is a value. `error` is empty on success. Otherwise it is one sentence, and
// `status` is compile_error for the source's fault, or else invalid: an unreadable file, a damaged
// image, a missing NVRTC or architecture, or a bad option, define, instance or type name. For the
// last four, `culprit` is the item as the job spelt it. A fault with a place is in `diagnostics`.
struct CompileResult {
  std::string error;
  Status status = Status::passed;
  std::string culprit;
  std::vector<Diagnostic> diagnostics;
  std::vector<Dependency> dependencies;  // the user's files, `file` first; also after a failure
  Image image;                           // for `code` and `harness`
  Signature signature;                   // for `signature`
  std::map<std::string, std::string> instance_symbols;  // for each of the job's instances
  Assembly assembly;
  std::vector<LoggedCall> log;  // with no `step`
};

struct ToolkitInfo {
  int version = 0;  // 13000 for NVRTC 13.0
  std::string folder;
  std::vector<int> architectures;
  std::string problem;  // why there is no NVRTC, and what to do
};

// Loads NVRTC if need be. Does not throw.
ToolkitInfo describe_toolkit();

// NVRTC can hang or crash, so only a compiler process makes one of these.
class Compiler {
 public:
  Compiler();
  ~Compiler();

  CompileResult compile(const CompileJob& job);

  // From any thread, just before the process ends in mid-compile: removes the files on disk.
  void remove_files();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kernelpad

#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "experiment/scope.h"
#include "run/harness/declarations.h"
#include "run/plan.h"

namespace kernelpad {

// The text depends on neither the values of vars, nor shapes, nor places in the experiment, so it
// is compiled again only when an expression or a type changes.
struct HarnessSource {
  std::string text;               // empty if the plan needs no harness
  std::vector<Node> expressions;  // the text's #line directives name them by index

  CompileJob job(int architecture, bool cubin) const;

  // Turns the errors from compiling `text` into one about the user's expression.
  Error explain(const std::vector<Diagnostic>& diagnostics, const std::string& summary) const;
};

// Writes the CUDA source of the kernels that fill, convert and check buffers.
class HarnessGenerator {
 public:
  HarnessGenerator(const Scope& scope, const std::vector<Node>& defines,
                   const std::vector<PlannedBuffer>& buffers)
      : scope_(scope), defines_(defines), buffers_(buffers) {}

  HarnessCall fill(const PlannedBuffer& buffer, const Node& expression);
  HarnessCall check(const PlannedBuffer& buffer, const Node& expression, bool is_condition);

  // Compares with Job::stored, whose elements are of the buffer's own type unless one is given.
  HarnessCall check_stored(const PlannedBuffer& buffer, const std::optional<Type>& stored,
                           const Location& where);

  // Fills the references' copy from Job::stored, one scalar at a time.
  HarnessCall convert(const PlannedBuffer& buffer);

  HarnessSource source() const;

 private:
  // A kernel in the making.
  struct Parts {
    std::string loop;                 // "fill<float, 24>"
    std::string result;               // the expression's type
    std::string body;                 // statements
    std::string parameters;           // those after the Job
    std::string names;                // declarations of the names that the body uses
    std::vector<std::string> hidden;  // those of them that the harness also has
    HarnessCall call;
  };

  Parts with_expression(const PlannedBuffer& buffer, const Node& expression, bool is_check);
  bool is_define(const std::string& name) const;
  void add_defines(Parts& parts, const std::set<std::string>& names) const;
  void add_name(Parts& parts, const std::string& name);
  std::string add_view(Parts& parts, size_t buffer, Input::Kind kind);
  HarnessCall add_kernel(Parts parts);

  const Scope& scope_;
  const std::vector<Node>& defines_;
  const std::vector<PlannedBuffer>& buffers_;
  Declarations declarations_;
  std::string kernels_;
  int kernel_count_ = 0;
  std::vector<Node> expressions_;
};

}  // namespace kernelpad

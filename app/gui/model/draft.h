#pragma once

#include <array>
#include <string>
#include <vector>

#include "compile/signature.h"
#include "experiment/patch.h"

namespace kernelpad::gui {

struct CheckKind {
  const char* key;
  const char* meaning;
};

// A check has exactly one of these keys.
constexpr std::array check_kinds = {CheckKind{"equals", "an expression for element i"},
                                    CheckKind{"holds", "a condition on element i"},
                                    CheckKind{"against", "what the reference computes"},
                                    CheckKind{"printf", "text in the output"}};

// The kernel that a launch names, or null.
const KernelSignature* find_kernel(const Signature& signature, const Node* name);

// The step from `args` to a parameter's argument: its name in a table, or else its position.
patch::Step argument_step(const Node* arguments, const KernelSignature& kernel, int position);

// Whether the argument for this type is most likely a buffer.
bool takes_buffer(const Type& type);

// An experiment's text under edit, with the form's edits that touch more than one value. Whatever
// they add has a starting value, so that the experiment still runs. Each may throw Error.
class Draft {
 public:
  explicit Draft(std::string text);

  const std::string& text() const { return text_; }

  void set(const patch::Path& path, const std::string& value);
  void remove(const patch::Path& path);

  // Sets the kernel of a launch, which may be one past the last.
  void name_kernel(int launch, const std::string& name);

  // Also sets its arguments. Parameters that the launch's old kernel has too keep theirs.
  void pick_kernel(int launch, const KernelSignature& kernel, const Signature& signature);

  // Adds the arguments, fields and items that a launch lacks, and removes those that are too many.
  void fit_arguments(int launch, const KernelSignature& kernel);

  // Adds a buffer that suits a pointer, named after `name`, and returns the name that it got.
  std::string add_buffer(const std::string& name, const Type& pointer);

  // Adds a var with the value 1, unless there is one of that name.
  void add_var(const std::string& name);

  // Adds a check on an output that has none yet, or on printf if there are no buffers.
  void add_check();

  // Changes what a check compares with to the key of one of `check_kinds`.
  void set_check_kind(int check, const std::string& kind);

 private:
  const Node* find(const patch::Path& path) const { return patch::find(root_, path); }
  void replace_text(std::string text);
  std::string size_var();
  std::string starting_argument(const std::string& name, const Type& type);
  void fit(const patch::Path& path, const std::string& name, const Type& type);
  void keep_only(const patch::Path& path, const std::vector<patch::Step>& steps);
  std::string buffer_to_check() const;

  std::string text_;
  Node root_;
};

}  // namespace kernelpad::gui

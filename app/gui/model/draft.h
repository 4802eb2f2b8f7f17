#pragma once

#include <array>
#include <string>
#include <vector>

#include "compile/signature.h"
#include "experiment/patch.h"

namespace kernelpad::gui {

// What a check asks for. It has exactly one of these keys.
struct Demand {
  const char* key;
  const char* meaning;
};

constexpr std::array demands = {
    Demand{"equals", "an expression for element i"}, Demand{"holds", "a condition on element i"},
    Demand{"against", "a reference, or the CPU device"}, Demand{"printf", "text in the output"}};

// `equals` for a check that has none.
const Demand& demand_of(const Node& check);

// An experiment's text under edit, with the form's edits that touch more than one value. Whatever
// they add has a starting value, so that the experiment still runs. Each may throw Error.
// A `launch` is the path of a [[launch]] or a [[reference]].
class Draft {
 public:
  explicit Draft(std::string text);

  const std::string& text() const { return text_; }

  // Changes as little as it can: a string keeps its quotes, and a list its equal items.
  void set(const patch::Path& path, const std::string& value);
  void remove(const patch::Path& path);
  void append(const patch::Path& list, const std::string& value);
  void swap_with_next(const patch::Path& item);

  // Adds to "vars", "defines" or "buffers".
  void add_name(const std::string& section, const std::string& name);
  // Renames a var, a define or a buffer, in every expression too.
  void rename(const patch::Path& path, const std::string& name);

  // Sets the kernel of a launch, which may be one past the last.
  void name_kernel(const patch::Path& launch, const std::string& name);
  // Also sets its arguments. Parameters that the launch's old kernel has too keep theirs.
  void pick_kernel(const patch::Path& launch, const KernelSignature& kernel,
                   const Signature& signature);
  // Adds a reference in another file, with the first launch's kernel and arguments to start from.
  void add_reference_from(const std::string& source);
  // Adds the arguments, fields and items that a launch lacks, and removes those that are too many.
  void fit_arguments(const patch::Path& launch, const KernelSignature& kernel);
  // Makes an argument state its type or, if that is empty, state none.
  void state_type(const patch::Path& argument, const std::string& type);

  // Adds a buffer that suits a pointer, named after `name`, and returns the name that it got.
  std::string add_buffer(const std::string& name, const Type& pointer);
  // Adds the buffer that stands for a device variable.
  void add_variable(const VariableSignature& variable);

  // Adds a check on an output that has none yet, or on printf if there are no buffers.
  void add_check();
  // Changes what a check asks for to the key of one of `demands`.
  void set_check_kind(const patch::Path& check, const std::string& kind);

 private:
  const Node* find(const patch::Path& path) const { return patch::find(root_, path); }
  void replace_text(std::string text);
  // Returns false, having done nothing, if too many of them differ.
  bool set_items(const patch::Path& path, const Node& list, const std::string& toml);
  bool is_taken(const std::string& name) const;
  void require_free(const std::string& name) const;
  void require_new_name(const std::string& name) const;
  std::string size_var();
  std::string starting_argument(const std::string& name, const Type& type);
  void fit(const patch::Path& path, const std::string& name, const Type& type);
  void keep_only(const patch::Path& path, const std::vector<patch::Step>& steps);
  std::string buffer_to_check() const;

  std::string text_;
  Node root_;
};

}  // namespace kernelpad::gui

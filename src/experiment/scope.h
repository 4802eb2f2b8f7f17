#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/number.h"

namespace kernelpad {

// The values of an experiment's vars and numeric defines. Methods throw Error at the bad node.
class Scope {
 public:
  explicit Scope(const Experiment& experiment);

  std::optional<Number> find(const std::string& name) const;

  // A number, a boolean or a size expression. `what` names it in messages: "'grid'".
  Number evaluate(const Node& node, std::string_view what) const;

  // The same, for a whole number from `least` to `most`.
  int64_t integer(const Node& node, std::string_view what, int64_t least,
                  int64_t most = INT64_MAX) const;

  // A kernel's name with the vars and defines among its template arguments replaced.
  std::string kernel_name(const std::string& text) const;

 private:
  std::map<std::string, Number> values_;
};

}  // namespace kernelpad

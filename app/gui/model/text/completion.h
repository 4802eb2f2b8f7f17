#pragma once

#include <string>
#include <vector>

#include "model/text/text.h"

namespace kernelpad::gui::editing {

struct Suggestion {
  std::string name;
  std::string_view remark;
};

// Ways to finish the word before the cursor. There is no list while `suggestions` is empty.
struct Completion {
  Range word;
  std::vector<Suggestion> suggestions;
  int chosen = 0;
  // The user has asked for the list or moved in it. Until then, Enter is not for the list.
  bool engaged = false;

  bool is_open() const { return !suggestions.empty(); }
  void choose_next(int step);
};

// Unless `asked`, there are suggestions only in CUDA code, at the end of a word of two or more
// letters that is not yet a known name.
Completion complete(const Text& text, bool asked);

void accept(Text& text, const Completion& completion);

}  // namespace kernelpad::gui::editing

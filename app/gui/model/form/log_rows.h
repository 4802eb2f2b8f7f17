#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/logged_call.h"

// A run's calls, laid out by step in columns of letters, for the screen and the clipboard alike.
namespace kernelpad::gui {

struct LogCell {
  enum class Role { step, meaning, function, value, detail, failure };

  Role role = Role::value;
  size_t column = 0;
  std::string text;
};

using LogRow = std::vector<LogCell>;

struct LogLayout {
  size_t columns = 0;  // to fit in, if it can
  bool calls = true;   // or only the steps

  bool operator==(const LogLayout&) const = default;
};

std::vector<LogRow> log_rows(std::span<const LoggedCall> calls, LogLayout layout);
std::string log_text(std::span<const LogRow> rows);

}  // namespace kernelpad::gui

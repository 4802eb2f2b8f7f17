#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/form/log_rows.h"
#include "model/form/output_index.h"
#include "results/row_view.h"

namespace kernelpad::gui {

// The printf and Log tabs' filters and selections.
struct ResultViews {
  OutputIndex output;
  uint64_t output_run = 0;  // the run that it indexes
  std::string filter;
  RowView output_view;

  // What `log_rows` were made from.
  struct LogSource {
    uint64_t run = 0;
    size_t calls = 0;
    LogLayout layout;

    bool operator==(const LogSource&) const = default;
  };

  LogSource log_source;
  std::vector<LogRow> log_rows;
  bool log_shows_calls = true;
  RowView log_view;
};

}  // namespace kernelpad::gui

#include "model/form/log_rows.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad::gui {
namespace {

using Role = LogCell::Role;

constexpr size_t indent = 2;
constexpr size_t gap = 2;
constexpr size_t time_width = 8;
// Room for NVRTC_SUCCESS. A longer result goes below the arguments, and leaves them their width.
constexpr size_t result_width = 13;
constexpr size_t least_argument_width = 16;

// By how a step's name starts. The first that fits counts.
constexpr auto meanings = std::to_array<std::array<std::string_view, 2>>({
    {"Compile the fills",
     "The experiment's init and check expressions become small kernels of their own."},
    {"Compile",
     "NVRTC turns CUDA C++ into PTX, a portable assembly language, and for a GPU on into its "
     "machine code. This needs no device."},
    {"Read the signatures",
     "A second compile, with debug information, tells each parameter's name and type."},
    {"Open the device", "The device is found and made ready. Later runs use it as it is."},
    {"Load",
     "The compiled code is handed to the device as a module, and its kernels are looked up by "
     "name."},
    {"Fill",
     "Memory is allocated on the device. Inputs get their starting values there, and outputs get "
     "poison, which shows what no thread writes."},
    {"Launch",
     "The kernel starts on a grid of blocks, with its arguments. On a GPU the call only queues it, "
     "and the time passes in the wait that follows."},
    {"Run the reference", "The reference's kernels run on a copy of the buffers as they began."},
    {"Run again",
     "A result looked like poison, so the launches run with another poison, which tells the two "
     "apart."},
    {"Check",
     "Kernels compare each element with what is expected, on the device, and only their findings "
     "are read back."},
});

std::string_view meaning_of(std::string_view step) {
  const auto* found = std::ranges::find_if(
      meanings, [&](const auto& meaning) { return step.starts_with(meaning[0]); });
  return found != meanings.end() ? found->back() : "";
}

bool starts_letter(char byte) {
  return (byte & 0xC0) != 0x80;
}

size_t letters_in(std::string_view text) {
  return std::ranges::count_if(text, starts_letter);
}

// At a blank, or else after a slash, or else wherever the line is full.
size_t place_to_break(std::string_view text, size_t width) {
  if (const size_t blank = text.rfind(' ', width); blank != std::string_view::npos) {
    return blank;
  }
  const size_t slash = text.rfind('/', width - 1);
  return slash != std::string_view::npos ? slash + 1 : width;
}

std::vector<std::string> wrapped(std::string_view text, size_t width) {
  std::vector<std::string> lines;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    size_t end = std::min(text.find('\n'), text.size());
    if (end > width) {
      end = place_to_break(text, width);
    }
    while (end > 1 && end < text.size() && !starts_letter(text[end])) {
      --end;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return lines;
}

std::string name_of(const LoggedCall& call) {
  return call.count > 1 ? fmt::format("{} ×{}", call.function, grouped(call.count)) : call.function;
}

// Where each part of a row begins, and where the row ends.
struct Columns {
  size_t arguments = 0;
  size_t result = 0;
  size_t end = 0;
};

Columns columns_for(std::span<const LoggedCall> calls, size_t room) {
  size_t name_width = 0;
  for (const LoggedCall& call : calls) {
    name_width = std::max(name_width, letters_in(name_of(call)));
  }
  const size_t arguments = indent + name_width + gap;
  const size_t tail = result_width + gap + time_width;
  const size_t end = std::max(room, arguments + least_argument_width + gap + tail);
  return {arguments, end - tail, end};
}

LogCell time_cell(double milliseconds, Role role, const Columns& columns) {
  const std::string time = duration(milliseconds);
  return {role, columns.end - letters_in(time), time};
}

void add_heading(std::span<const LoggedCall> step, const Columns& columns,
                 std::vector<LogRow>& rows) {
  double milliseconds = 0;
  uint64_t count = 0;
  for (const LoggedCall& call : step) {
    milliseconds += call.ms;
    count += call.count;
  }
  const bool ok = std::ranges::all_of(step, &LoggedCall::ok);
  const std::string& name = step.front().step;
  rows.push_back(
      {{Role::step, 0, name},
       {ok ? Role::detail : Role::failure, std::max(columns.result, letters_in(name) + gap),
        ok ? counted(count, "call") : "failed"},
       time_cell(milliseconds, Role::value, columns)});
  // Sentences are not set in the code font, and their letters are narrower.
  for (const std::string& line : wrapped(meaning_of(name), columns.end * 9 / 8)) {
    rows.push_back({{Role::meaning, 0, line}});
  }
}

void add_call(const LoggedCall& call, const Columns& columns, std::vector<LogRow>& rows) {
  const std::vector<std::string> lines =
      wrapped(call.arguments, columns.result - gap - columns.arguments);
  const Role outcome = call.ok ? Role::detail : Role::failure;
  const bool fits = letters_in(call.result) <= result_width;
  rows.push_back({{Role::function, indent, name_of(call)},
                  {Role::value, columns.arguments, lines.empty() ? "" : lines.front()},
                  {outcome, columns.result, fits ? call.result : ""},
                  time_cell(call.ms, Role::detail, columns)});
  for (size_t index = 1; index < lines.size(); ++index) {
    rows.push_back({{Role::value, columns.arguments, lines[index]}});
  }
  if (!fits) {
    for (const std::string& line : wrapped("→ " + call.result, columns.end - columns.arguments)) {
      rows.push_back({{outcome, columns.arguments, line}});
    }
  }
}

}  // namespace

std::vector<LogRow> log_rows(std::span<const LoggedCall> calls, LogLayout layout) {
  const Columns columns = columns_for(calls, layout.columns);
  std::vector<LogRow> rows;
  while (!calls.empty()) {
    const auto next = std::ranges::find_if(
        calls, [&](const LoggedCall& call) { return call.step != calls.front().step; });
    const std::span step(calls.begin(), next);
    add_heading(step, columns, rows);
    for (const LoggedCall& call : step.first(layout.calls ? step.size() : 0)) {
      add_call(call, columns, rows);
    }
    calls = calls.subspan(step.size());
    if (layout.calls && !calls.empty()) {
      rows.emplace_back();
    }
  }
  return rows;
}

std::string log_text(std::span<const LogRow> rows) {
  std::string text;
  for (const LogRow& row : rows) {
    size_t column = 0;
    for (const LogCell& cell : row) {
      const size_t blanks = cell.column > column ? cell.column - column : std::min(column, gap);
      text += std::string(blanks, ' ') + cell.text;
      column += blanks + letters_in(cell.text);
    }
    text += '\n';
  }
  return text;
}

}  // namespace kernelpad::gui

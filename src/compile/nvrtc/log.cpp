#include "compile/nvrtc/log.h"

#include <charconv>
#include <optional>

#include "support/text.h"

namespace kernelpad::compile {
namespace {

constexpr size_t npos = std::string_view::npos;

int leading_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// Reads "warning #177-D: the message".
std::optional<Diagnostic> read_message(std::string_view text) {
  static constexpr std::pair<std::string_view, Severity> labels[] = {
      {"error", Severity::error},
      {"Error", Severity::error},
      {"fatal", Severity::error},
      {"catastrophic error", Severity::error},
      {"Catastrophic error", Severity::error},
      {"internal error", Severity::error},
      {"Internal error", Severity::error},
      {"Command-line error", Severity::error},
      {"warning", Severity::warning},
      {"Warning", Severity::warning},
      {"note", Severity::note},
      {"remark", Severity::note},
      {"info", Severity::note},
  };
  const size_t colon = text.find(':');
  const std::string_view label = trimmed(text.substr(0, std::min(colon, text.find('#'))));
  for (const auto& [known, severity] : labels) {
    if (colon != npos && label == known) {
      return Diagnostic{severity, {}, std::string(trimmed(text.substr(colon + 1)))};
    }
  }
  return std::nullopt;
}

// "file(12): error: ...". The file's name and the message may hold "): " too.
std::optional<LogEntry> read_located(std::string_view line) {
  for (size_t close = line.find("): "); close != npos; close = line.find("): ", close + 1)) {
    const size_t open = line.rfind('(', close);
    std::optional<Diagnostic> diagnostic = read_message(line.substr(close + 3));
    if (open != npos && diagnostic) {
      diagnostic->where = {std::string(line.substr(0, open)),
                           leading_number(line.substr(open + 1))};
      return LogEntry{*diagnostic};
    }
  }
  return std::nullopt;
}

// "ptxas error   : ...", or "ptxas application ptx input, line 25; error   : ...".
std::optional<LogEntry> read_ptxas(std::string_view line) {
  constexpr std::string_view line_label = ", line ";
  line.remove_prefix(std::string_view("ptxas ").size());
  std::optional<Diagnostic> diagnostic = read_message(line);
  if (const size_t at = line.find(line_label); !diagnostic && at != npos) {
    diagnostic = read_message(line.substr(line.find(';', at) + 1));
    if (diagnostic) {
      diagnostic->where.line = leading_number(line.substr(at + line_label.size()));
    }
  }
  return diagnostic ? std::optional(LogEntry{*diagnostic, {}, true}) : std::nullopt;
}

std::optional<LogEntry> read_heading(std::string_view line) {
  if (line.starts_with("ptxas ")) {
    return read_ptxas(line);
  }
  for (const std::string_view prefix : {"At end of source: ", "nvrtc: ", ": ", ""}) {
    if (line.starts_with(prefix)) {
      if (const std::optional<Diagnostic> diagnostic = read_message(line.substr(prefix.size()))) {
        return LogEntry{.diagnostic = *diagnostic, .at_end = prefix.starts_with("At end")};
      }
    }
  }
  return read_located(line);
}

// "instantiation of "..." at line 12 of file". The file is left out where it is the message's own.
void read_instantiation(std::string_view line, LogEntry& entry) {
  constexpr std::string_view line_label = "\" at line ";
  constexpr std::string_view file_label = " of ";
  if (const size_t at = line.rfind(line_label); at != npos) {
    const std::string_view place = line.substr(at + line_label.size());
    const size_t file = place.find(file_label);
    entry.instantiated_from.push_back({file == npos
                                           ? entry.diagnostic.where.file
                                           : std::string(place.substr(file + file_label.size())),
                                       leading_number(place)});
  }
}

// NVRTC 12.0 gives that place on the next line instead, as "file(12): here".
void read_place_line(std::string_view line, LogEntry& entry) {
  const size_t open = line.rfind('(');
  entry.instantiated_from.push_back(
      {open == 0 ? entry.diagnostic.where.file : std::string(line.substr(0, open)),
       leading_number(line.substr(open + 1))});
}

bool is_caret(std::string_view line) {
  return line.starts_with("  ") && trimmed(line) == "^";
}

}  // namespace

// A message is a heading, indented lines that continue it, the source line, a caret under the
// column, notes in the same form, and the instantiations that led to it. A blank line ends it.
std::vector<LogEntry> parse_log(std::string_view log) {
  const std::vector<std::string_view> lines = split_lines(log);
  std::vector<LogEntry> entries;
  size_t main_entry = 0;
  bool in_message = false;
  bool in_instantiations = false;
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string_view text = trimmed(lines[at]);
    if (in_message && !lines[at].starts_with(' ') && text.ends_with("): here")) {
      if (in_instantiations) {
        read_place_line(text, entries[main_entry]);
      }
    } else if (!lines[at].starts_with(' ')) {
      const std::optional<LogEntry> entry = read_heading(lines[at]);
      if (entry) {
        const bool is_attached = in_message && entry->diagnostic.severity == Severity::note;
        main_entry = is_attached ? main_entry : entries.size();
        entries.push_back(*entry);
      }
      in_message = entry.has_value();
      in_instantiations = false;
    } else if (!in_message) {
      continue;
    } else if (at + 1 < lines.size() && is_caret(lines[at + 1])) {
      entries.back().diagnostic.where.column = lines[++at].find('^') - 1;
    } else if (in_instantiations || text.starts_with("detected during")) {
      in_instantiations = true;
      read_instantiation(text, entries[main_entry]);
    } else {
      entries.back().diagnostic.message += "\n  " + std::string(text);
    }
  }
  return entries;
}

}  // namespace kernelpad::compile

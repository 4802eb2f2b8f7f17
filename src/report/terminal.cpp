#include "report/terminal.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "support/files.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// Quotes lines of the user's files, reading each file once.
class Quoter {
 public:
  explicit Quoter(Pen pen) : pen_(pen) {}

  std::string quote(const Location& where) {
    const std::vector<std::string>& lines = lines_of(where.file);
    if (where.line < 1 || std::cmp_greater(where.line, lines.size())) {
      return "";
    }
    const std::string& line = lines[where.line - 1];
    if (line.size() > longest_line) {
      return "";
    }
    std::string text = pen_(Ink::dim, fmt::format("{:5} | ", where.line)) + line + "\n";
    if (where.column > 0) {
      text += pen_(Ink::dim, "      | ") + blanked(line.substr(0, where.column - 1)) +
              pen_(Ink::good, "^") + "\n";
    }
    return text;
  }

 private:
  static constexpr size_t longest_line = 400;

  // As wide as `text` on a terminal: tabs stay, and a UTF-8 sequence takes one cell.
  static std::string blanked(std::string_view text) {
    std::string blanks;
    for (const char character : text) {
      if ((character & 0xC0) != 0x80) {
        blanks += character == '\t' ? '\t' : ' ';
      }
    }
    return blanks;
  }

  const std::vector<std::string>& lines_of(const std::string& file) {
    const auto [entry, is_new] = files_.try_emplace(file);
    try {
      const std::string text = is_new ? read_file(file) : "";
      for (const std::string_view line : split_lines(text)) {
        entry->second.emplace_back(line);
      }
    } catch (const Error&) {
      entry->second.clear();  // a file that has gone is not quoted
    }
    return entry->second;
  }

  Pen pen_;
  std::map<std::string, std::vector<std::string>> files_;
};

std::string heading(const Diagnostic& diagnostic, Pen pen) {
  constexpr std::array inks = {Ink::dim, Ink::warning, Ink::bad};
  std::string place = to_string(diagnostic.where);
  if (diagnostic.where.column > 0) {
    place += fmt::format(":{}", diagnostic.where.column);
  }
  const std::string label = fmt::format("{}:", to_string(diagnostic.severity));
  return fmt::format("{}{} {}\n", place.empty() ? "" : pen(Ink::bold, place + ": "),
                     pen(inks.at(static_cast<size_t>(diagnostic.severity)), label),
                     diagnostic.message);
}

std::string findings_text(const std::vector<Finding>& findings, Pen pen) {
  std::string text;
  for (const Finding& finding : findings) {
    text += diagnostics_text({{Severity::error, finding.where, finding.message}}, pen);
    if (finding.count > 1) {
      text += fmt::format("  {} threads did this.\n", grouped(finding.count));
    }
  }
  return text;
}

std::string output_text(const Report& report, Pen pen) {
  std::string text = report.printf;
  if (!text.empty() && text.back() != '\n') {
    text += '\n';
  }
  if (report.printf_truncated) {
    text += pen(Ink::warning, "Some device output may have been lost.") + "\n";
  }
  return text;
}

std::string size_text(Dim3 size) {
  if (size.z > 1) {
    return fmt::format("({}, {}, {})", size.x, size.y, size.z);
  }
  return size.y > 1 ? fmt::format("({}, {})", size.x, size.y) : fmt::format("{}", size.x);
}

std::string launch_text(const LaunchReport& launch, Pen pen) {
  std::string time = duration(launch.ms);
  if (launch.count > 1) {
    time = fmt::format("{} × {}", grouped(launch.count), time);
  }
  return fmt::format("  {} {}<<<{}, {}>>>  {}\n", pen(Ink::dim, "▸"), launch.kernel,
                     size_text(launch.grid), size_text(launch.block), pen(Ink::dim, time));
}

std::string mismatches_text(const CheckReport& check, Pen pen) {
  std::vector<std::array<std::string, 3>> rows;
  std::array<size_t, 2> widths = {};
  for (const Mismatch& mismatch : check.first) {
    rows.push_back({fmt::format("{}[{}]{}", check.buffer, mismatch.index, mismatch.field),
                    mismatch.unwritten ? "never written" : "got " + to_string(mismatch.got),
                    mismatch.expected ? "expected " + to_string(*mismatch.expected) : ""});
    widths[0] = std::max(widths[0], rows.back()[0].size());
    widths[1] = std::max(widths[1], rows.back()[2].empty() ? 0 : rows.back()[1].size());
  }
  std::string text;
  for (const auto& [element, got, expected] : rows) {
    text += fmt::format("      {:{}}  {:{}}{}\n", element, widths[0], got, widths[1],
                        expected.empty() ? "" : "  " + expected);
  }
  if (!rows.empty() && check.mismatches > rows.size()) {
    const std::string more = fmt::format("… and {} more", grouped(check.mismatches - rows.size()));
    text += fmt::format("      {}\n", pen(Ink::dim, more));
  }
  return text;
}

std::string check_text(const CheckReport& check, Pen pen) {
  if (check.passed) {
    const std::string size = check.elements > 0 ? "  " + counted(check.elements, "value") : "";
    return fmt::format("  {} {}{}\n", pen(Ink::good, "✓"), check.description, pen(Ink::dim, size));
  }
  std::string text = fmt::format("  {} {}  {}\n", pen(Ink::bad, "✗"), check.description,
                                 pen(Ink::dim, to_string(check.where)));
  text += fmt::format("    {}{}\n", check.message, check.first.empty() ? "." : ":");
  text += mismatches_text(check, pen);
  for (const std::string& note : check.notes) {
    text += fmt::format("    {}\n", note);
  }
  return text;
}

// The message is left out where it would only repeat the error above it.
std::string verdict_text(const Report& report, Pen pen) {
  const auto repeated = [&](const auto& problem) {
    return report.message.ends_with(first_line(problem.message));
  };
  const bool said = std::ranges::any_of(report.diagnostics, repeated) ||
                    std::ranges::any_of(report.findings, repeated);
  const std::string message = said ? "" : ": " + report.message;
  Ink ink = report.status == Status::passed ? Ink::good : Ink::bad;
  if (report.status == Status::unchecked || report.status == Status::stopped) {
    ink = Ink::warning;
  }
  const std::string device = report.device_name.empty() ? "" : report.device_name + ", ";
  return fmt::format("{}{}  {}\n", pen(ink, title(report.status)), message,
                     pen(Ink::dim, fmt::format("({}{})", device, duration(report.elapsed_ms))));
}

}  // namespace

std::string Pen::operator()(Ink ink, std::string_view text) const {
  constexpr std::array codes = {"1", "2", "1;32", "1;31", "1;33"};
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<size_t>(ink)), text)
                : std::string(text);
}

std::string diagnostics_text(const std::vector<Diagnostic>& diagnostics, Pen pen) {
  Quoter quoter(pen);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += heading(diagnostic, pen) + quoter.quote(diagnostic.where);
  }
  return text;
}

std::string report_text(const Report& report, Pen pen) {
  std::string text = output_text(report, pen) + diagnostics_text(report.diagnostics, pen);
  for (const LaunchReport& launch : report.launches) {
    if (launch.count > 0) {
      text += launch_text(launch, pen);
    }
  }
  text += findings_text(report.findings, pen);
  for (const CheckReport& check : report.checks) {
    text += check_text(check, pen);
  }
  return text + verdict_text(report, pen);
}

}  // namespace kernelpad

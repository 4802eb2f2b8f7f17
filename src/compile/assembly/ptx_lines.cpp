#include "compile/assembly/ptx_lines.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "compile/debug/ptx_outline.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

bool is_directive(std::string_view line, std::string_view name) {
  line = trimmed(line);
  return line.starts_with(name) && line.size() > name.size() &&
         !is_identifier_character(line[name.size()]);
}

// The lines of a function in front of its first .loc belong to that .loc, which is its heading's.
void trace_through_marks(std::string_view ptx, std::vector<CodeLine>& lines) {
  const PtxOutline outline(ptx);
  std::vector<Location> sources;
  std::vector<CodeLine*> heading;
  for (CodeLine& line : lines) {
    if (begins_function(line.text)) {
      sources.clear();
      heading = {&line};
    } else if (is_directive(line.text, ".loc")) {
      sources = outline.sources_of(line.ptx_line);
      for (CodeLine* earlier : std::exchange(heading, {})) {
        earlier->sources = sources;
      }
    } else if (!heading.empty()) {
      heading.push_back(&line);
    }
    line.sources = sources;
    if (line.text == "}") {
      sources.clear();
      heading.clear();
    }
  }
}

// Quotes lines of the user's files, each of which is read once.
class Quoter {
 public:
  explicit Quoter(const Unsaved& unsaved) : unsaved_(unsaved) {}

  std::string comment(const Location& where) {
    const std::vector<std::string>& lines = lines_of(where.file);
    const bool known = where.line > 0 && where.line <= std::ssize(lines);
    std::string text =
        fmt::format("// {}:{}: {}", std::filesystem::path(where.file).filename().string(),
                    where.line, known ? trimmed(lines[where.line - 1]) : "");
    // ptxas takes only ASCII, even in a comment.
    std::ranges::replace_if(
        text, [](unsigned char character) { return character < ' ' || character > '~'; }, '?');
    return text;
  }

 private:
  const std::vector<std::string>& lines_of(const std::string& file) {
    const auto [entry, is_new] = files_.try_emplace(file);
    if (is_new) {
      const std::string text = read_file(file, unsaved_);
      for (const std::string_view line : split_lines(text)) {
        entry->second.emplace_back(line);
      }
    }
    return entry->second;
  }

  const Unsaved& unsaved_;
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace

bool DebugLines::holds(std::string_view line) {
  if (in_section_ || is_directive(line, ".section")) {
    in_section_ = line.find('}') == line.npos;
    return true;
  }
  return is_directive(line, ".loc") || is_directive(line, ".file");
}

bool begins_function(std::string_view line) {
  return line.starts_with('.') &&
         (line.find(".entry ") != line.npos || line.find(".func ") != line.npos);
}

std::vector<CodeLine> trace_ptx(const Image& image) {
  std::vector<CodeLine> lines;
  for (const std::string_view text : split_lines(image.ptx)) {
    lines.push_back({.text = std::string(text), .ptx_line = static_cast<int>(lines.size()) + 1});
  }
  if (!image.name.ends_with(".ptx")) {
    trace_through_marks(image.ptx, lines);
    return lines;
  }
  for (CodeLine& line : lines) {
    line.sources = {{image.name, line.ptx_line}};
  }
  return lines;
}

void keep_sources_in(const std::vector<std::string>& files, std::vector<CodeLine>& lines) {
  for (CodeLine& line : lines) {
    std::erase_if(line.sources, [&](const Location& where) {
      return where.line == 0 || std::ranges::find(files, where.file) == files.end();
    });
  }
}

std::string editable_ptx(const Image& image, const std::vector<std::string>& files,
                         const Unsaved& unsaved) {
  std::vector<CodeLine> traced = trace_ptx(image);
  keep_sources_in(files, traced);
  DebugLines debug;
  Quoter quoter(unsaved);
  std::string text;
  Location quoted;
  for (const CodeLine& code : traced) {
    std::string_view line = code.text;
    if (debug.holds(line)) {
      continue;
    }
    const std::vector<Location>& sources = code.sources;
    if (!sources.empty() && !trimmed(line).empty() &&
        (sources[0].line != quoted.line || sources[0].file != quoted.file)) {
      quoted = sources[0];
      text += (line.starts_with('\t') ? "\t" : "") + quoter.comment(quoted) + '\n';
    }
    if (is_directive(line, ".target")) {
      line = line.substr(0, line.find(", debug"));  // which promises the sections that are gone
    }
    text.append(line).push_back('\n');
  }
  return text;
}

}  // namespace kernelpad::compile

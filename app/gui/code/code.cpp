#include "code/code.h"

#include <algorithm>

#include "compile/assembly/ptx_lines.h"
#include "compile/assembly/readable.h"
#include "model/code/sass_syntax.h"

namespace kernelpad::gui {
namespace {

CodeText lay_out(std::vector<CodeLine> lines, Language language) {
  constexpr size_t tab_width = 4;
  CodeText text;
  std::string joined;
  for (CodeLine& line : lines) {
    // With spaces for tabs, the mouse's place in a line gives its column.
    for (size_t at = line.text.find('\t'); at != std::string::npos; at = line.text.find('\t', at)) {
      line.text.replace(at, 1, tab_width - at % tab_width, ' ');
    }
    joined += line.text + '\n';
    text.longest = std::max(text.longest, line.text.size());
    for (const Location& source : line.sources) {
      text.last_source_line = std::max(text.last_source_line, source.line);
    }
  }
  text.lines = std::move(lines);
  text.listing = Listing(std::move(joined), language);
  return text;
}

}  // namespace

Location source_of(const CodeLine& line, const std::string& file) {
  const auto found = std::ranges::find(line.sources, file, &Location::file);
  if (found != line.sources.end()) {
    return *found;
  }
  return line.sources.empty() ? Location() : line.sources.back();
}

Code::Code(const Program& program, const std::vector<std::string>& user_files)
    : ptx_lines_(compile::trace_ptx(program.image)),
      signature_(program.signature),
      assembly_(program.assembly) {
  compile::keep_sources_in(user_files, ptx_lines_);
  compile::keep_sources_in(user_files, assembly_.sass);
}

const CodeText& Code::ptx(bool raw) const {
  if (ptx_.needs_layout(raw)) {
    ptx_ = {raw, lay_out(raw ? ptx_lines_ : compile::readable_ptx(ptx_lines_, signature_),
                         Language::ptx)};
  }
  return ptx_.text;
}

const CodeText& Code::sass(bool raw) const {
  if (sass_.needs_layout(raw)) {
    const std::vector<CodeLine>& all = assembly_.sass;
    sass_ = {raw, lay_out(raw ? compile::sass_with_offsets(all) : compile::readable_sass(all),
                          Language::plain)};
    sass_.text.listing.tokens = find_sass_tokens(sass_.text.listing.lines);
  }
  return sass_.text;
}

std::string Code::ptx_line(int number) const {
  return number > 0 && number <= std::ssize(ptx_lines_) ? ptx_lines_[number - 1].text : "";
}

}  // namespace kernelpad::gui

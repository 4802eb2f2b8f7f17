#include "compile/debug/ptx_outline.h"

#include <charconv>
#include <iterator>

#include "support/text.h"

namespace kernelpad::compile {
namespace {

// Takes the next number off `text`; 0 if there is none.
int take_number(std::string_view& text) {
  text = trimmed(text);
  int number = 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr -
                     text.data());
  return number;
}

// Reads the string at the start of `text`, which has C's escapes.
std::string unquoted(std::string_view text) {
  std::string result;
  for (size_t at = 1; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      result += text[at];
      continue;
    }
    const std::string_view digits = text.substr(++at, 3);
    unsigned code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 8).ptr;
    if (end == digits.data()) {
      result += text[at] == 't' ? '\t' : text[at];
    } else {
      result += static_cast<char>(code);
      at += end - digits.data() - 1;
    }
  }
  return result;
}

}  // namespace

PtxOutline::PtxOutline(std::string_view ptx) {
  constexpr std::string_view entry_label = ".entry ";
  Entry* open_entry = nullptr;  // in whose parameter list we are
  int number = 0;
  for (std::string_view line : split_lines(ptx)) {
    ++number;
    line = trimmed(line);
    if (open_entry != nullptr && line.starts_with(".param")) {
      ++open_entry->parameters;
      continue;
    }
    open_entry = nullptr;
    if (line.starts_with(".loc\t") || line.starts_with(".loc ")) {
      read_mark(line.substr(4), number);
    } else if (line.starts_with(".file")) {
      line.remove_prefix(5);
      const int file = take_number(line);
      files_[file] = unquoted(trimmed(line));
    } else if (const size_t at = line.find(entry_label); line.starts_with('.') && at != line.npos) {
      const std::string_view rest = line.substr(at + entry_label.size());
      // A declaration has its parenthesis on the next line.
      if (const size_t end = rest.find('('); end != rest.npos) {
        open_entry = &entries_[std::string(rest.substr(0, end))];
        *open_entry = {number};
      }
    }
  }
}

void PtxOutline::read_mark(std::string_view text, int ptx_line) {
  constexpr std::string_view inlined_label = "inlined_at";
  const auto take_place = [&] {
    return Place{static_cast<uint64_t>(take_number(text)), take_number(text), take_number(text)};
  };
  Mark& mark = marks_[ptx_line];
  mark.place = take_place();
  if (const size_t at = text.rfind(inlined_label); at != text.npos) {
    text.remove_prefix(at + inlined_label.size());
    mark.inlined_at = take_place();
  }
}

std::string PtxOutline::file(uint64_t number) const {
  const auto found = files_.find(number);
  return found == files_.end() ? "" : found->second;
}

std::vector<Location> PtxOutline::sources_of(int ptx_line) const {
  std::vector<Location> chain;
  Place wanted;
  for (auto mark = std::make_reverse_iterator(marks_.upper_bound(ptx_line)); mark != marks_.rend();
       ++mark) {
    const auto& [place, inlined_at] = mark->second;
    if (chain.empty() || place == wanted) {
      chain.push_back({file(place.file), place.line, place.column});
      wanted = inlined_at;
      if (wanted == Place()) {
        break;
      }
    }
  }
  return chain;
}

std::vector<Location> PtxOutline::sources_of(const Entry& entry) const {
  const auto first = marks_.upper_bound(entry.ptx_line);
  return first == marks_.end() ? std::vector<Location>() : sources_of(first->first);
}

}  // namespace kernelpad::compile

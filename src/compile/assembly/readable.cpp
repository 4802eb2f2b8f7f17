#include "compile/assembly/readable.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "compile/assembly/ptx_lines.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

constexpr std::string_view indent = "  ";

// Calls `change` on each run of identifier characters, and puts what it returns in its place.
template <typename Change>
std::string change_words(std::string_view text, Change change) {
  std::string result;
  while (!text.empty()) {
    const size_t length = std::ranges::find_if_not(text, is_identifier_character) - text.begin();
    if (length == 0) {
      result += text.front();
    } else {
      result += change(std::string(text.substr(0, length)));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

// A function's own variable is _ZZ, the function, E, the length of its name and its name. A number
// may follow, to tell it from others of that name.
std::string local_name(const std::string& symbol) {
  for (size_t end = symbol.rfind('E'); end != symbol.npos && end > 0;
       end = symbol.rfind('E', end - 1)) {
    size_t length = 0;
    const char* last = symbol.data() + symbol.size();
    const std::string_view name(std::from_chars(&symbol[end + 1], last, length).ptr, last);
    if (length > 0 && (length == name.size() || (length < name.size() && name[length] == '_'))) {
      return std::string(name);
    }
  }
  return symbol;
}

class Names {
 public:
  explicit Names(const Signature& signature) {
    for (const KernelSignature& kernel : signature.kernels) {
      for (size_t index = 0; index < kernel.parameters.size(); ++index) {
        if (const std::string& name = kernel.parameters[index].name; !name.empty()) {
          known_[fmt::format("{}_param_{}", kernel.symbol, index)] = name;
        }
      }
    }
  }

  std::string in(std::string_view text) {
    return change_words(text, [&](const std::string& word) { return of(word); });
  }

 private:
  std::string of(const std::string& word) {
    if (const auto found = known_.find(word); found != known_.end()) {
      return found->second;
    }
    if (!word.starts_with("_Z")) {
      return word;
    }
    if (const size_t at = word.rfind("_param_"); at != word.npos) {
      return word.substr(at + 1);
    }
    return known_[word] = word.starts_with("_ZZ") ? local_name(word) : demangled_name(word);
  }

  std::map<std::string, std::string> known_;
};

// "3" for 0f40400000; empty for a word that is not a float's bits.
std::string float_value(const std::string& word) {
  const bool single = word.size() == 10 && word.starts_with("0f");
  if (!single && (word.size() != 18 || !word.starts_with("0d"))) {
    return {};
  }
  uint64_t bits = 0;
  std::from_chars(word.data() + 2, word.data() + word.size(), bits, 16);
  return single ? fmt::to_string(std::bit_cast<float>(static_cast<uint32_t>(bits)))
                : fmt::to_string(std::bit_cast<double>(bits));
}

std::string with_float_values(const std::string& text) {
  std::string values;
  change_words(text, [&](const std::string& word) {
    if (const std::string value = float_value(word); !value.empty()) {
      values += (values.empty() ? "  // " : ", ") + value;
    }
    return word;
  });
  return text + values;
}

// Without its comment, and with one space between words.
std::string bare(std::string_view line) {
  std::string text(trimmed(line.substr(0, line.find("//"))));
  std::ranges::replace(text, '\t', ' ');
  const auto both_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
  text.erase(std::ranges::unique(text, both_spaces).begin(), text.end());
  return text;
}

bool is_noise(std::string_view text) {
  return text.empty() || text.starts_with(".reg ") || text.starts_with(".address_size");
}

}  // namespace

std::vector<CodeLine> readable_ptx(const std::vector<CodeLine>& all, const Signature& signature) {
  Names names(signature);
  DebugLines debug;
  std::vector<CodeLine> lines;
  for (const CodeLine& line : all) {
    const std::string text = bare(line.text);
    if (debug.holds(line.text) || is_noise(text)) {
      continue;
    }
    if (begins_function(line.text) && !lines.empty()) {
      lines.emplace_back();
    }
    const bool indented = line.text.front() == '\t' || line.text.front() == ' ';
    lines.push_back(line);
    lines.back().text = std::string(indented ? indent : "") + with_float_values(names.in(text));
  }
  return lines;
}

std::vector<CodeLine> readable_sass(std::vector<CodeLine> lines) {
  Names names({});
  for (CodeLine& line : lines) {
    line.text = std::string(line.offset >= 0 ? indent : "") + names.in(line.text);
  }
  return lines;
}

std::vector<CodeLine> sass_with_offsets(std::vector<CodeLine> lines) {
  for (CodeLine& line : lines) {
    if (line.offset >= 0) {
      line.text = fmt::format("{}/*{:04x}*/ {} ;", indent, line.offset, line.text);
    }
  }
  return lines;
}

}  // namespace kernelpad::compile

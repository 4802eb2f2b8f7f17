#include "model/syntax.h"

#include <algorithm>
#include <array>
#include <optional>

#include "model/text/characters.h"
#include "model/text/vocabulary.h"

namespace kernelpad::gui {
namespace {

using editing::is_digit;
using editing::is_word_byte;

constexpr size_t nowhere = std::string_view::npos;

// A comment or a string that may run over several lines.
struct Enclosure {
  Unclosed state;
  std::string_view opening;
  std::string_view closing;
  TokenKind kind;
  bool in_toml;
};

constexpr std::array<Enclosure, 4> enclosures = {{
    {Unclosed::comment, "/*", "*/", TokenKind::comment, false},
    {Unclosed::raw_string, "R\"(", ")\"", TokenKind::string, false},
    {Unclosed::basic_string, R"(""")", R"(""")", TokenKind::string, true},
    {Unclosed::literal_string, "'''", "'''", TokenKind::string, true},
}};

class LineScanner {
 public:
  LineScanner(std::string_view line, Language language, std::vector<Token>& tokens)
      : line_(line), language_(language), tokens_(tokens) {}

  Unclosed scan(Unclosed before) {
    if (before != Unclosed::nothing) {
      take_enclosed(*std::ranges::find(enclosures, before, &Enclosure::state), 0);
    }
    while (at_ < line_.size()) {
      if (line_[at_] == ' ' || line_[at_] == '\t') {
        ++at_;
      } else {
        take_token();
      }
    }
    return unclosed_;
  }

 private:
  void take(size_t end, std::optional<TokenKind> kind) {
    end = std::min(end, line_.size());
    if (kind && end > at_) {
      tokens_.push_back({at_, end, *kind});
    }
    at_ = end;
  }

  void take_enclosed(const Enclosure& enclosure, size_t skipped) {
    const size_t closing = line_.find(enclosure.closing, at_ + skipped);
    unclosed_ = closing == nowhere ? enclosure.state : Unclosed::nothing;
    take(closing == nowhere ? nowhere : closing + enclosure.closing.size(), enclosure.kind);
  }

  void take_token() {
    const std::string_view rest = line_.substr(at_);
    const bool toml = language_ == Language::toml;
    for (const Enclosure& enclosure : enclosures) {
      if (rest[0] == enclosure.opening[0] && enclosure.in_toml == toml &&
          rest.starts_with(enclosure.opening)) {
        take_enclosed(enclosure, enclosure.opening.size());
        return;
      }
    }
    if (toml ? rest[0] == '#' : rest.starts_with("//")) {
      take(nowhere, TokenKind::comment);
    } else if (rest[0] == '"' || rest[0] == '\'') {
      take(string_end(), TokenKind::string);
    } else if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
      take(number_end(), TokenKind::number);
    } else if (toml) {
      take_toml();
    } else if (language_ == Language::ptx) {
      take_ptx();
    } else {
      take_cuda();
    }
  }

  void take_cuda() {
    if (line_[at_] == '#' && starts_line()) {
      take_directive();
    } else if (is_word_byte(line_[at_])) {
      const size_t end = word_end(at_);
      take(end, editing::cuda_word_kind(line_.substr(at_, end - at_)));
    } else {
      ++at_;
    }
  }

  void take_directive() {
    take(word_end(past_blanks(at_ + 1)), TokenKind::keyword);
    const bool include = line_.substr(0, at_).ends_with("include");
    at_ = past_blanks(at_);
    if (include && line_.substr(at_).starts_with('<')) {
      take(std::min(line_.find('>', at_), line_.size()) + 1, TokenKind::string);
    }
  }

  void take_ptx() {
    const char first = line_[at_];
    const size_t end = word_end(at_ + 1);
    if (first == '%' || first == '@') {
      take(end_of(at_ + 1, "%!.$"), TokenKind::builtin);
    } else if (first == '.') {
      take(end, TokenKind::keyword);
      expects_opcode_ = false;
    } else if (first == '$' || (is_word_byte(first) && line_.substr(end).starts_with(':'))) {
      take(end_of(at_, "$"), TokenKind::string);
    } else if (is_word_byte(first)) {
      const bool opcode = expects_opcode_ && first >= 'a' && first <= 'z';
      take(end, opcode ? std::optional(TokenKind::keyword) : std::nullopt);
      at_ = end_of(at_, ".:$");
      expects_opcode_ = false;
    } else {
      expects_opcode_ = expects_opcode_ || first == ';';
      ++at_;
    }
  }

  void take_toml() {
    if (line_[at_] == '[' && starts_line()) {
      // A row of a list of lists also starts with a bracket.
      const size_t end = std::min(line_.find('#', at_), line_.size());
      const bool header = line_.substr(at_, end - at_).find(',') == nowhere;
      take(header ? end : at_ + 1, header ? std::optional(TokenKind::keyword) : std::nullopt);
    } else if (is_word_byte(line_[at_])) {
      const size_t end = end_of(at_, "-.");
      const bool key = line_.substr(past_blanks(end)).starts_with('=');
      const std::string_view word = line_.substr(at_, end - at_);
      const bool constant = word == "true" || word == "false" || word == "inf" || word == "nan";
      take(end, key || constant ? std::optional(key ? TokenKind::builtin : TokenKind::keyword)
                                : std::nullopt);
    } else {
      ++at_;
    }
  }

  bool starts_line() const { return past_blanks(0) == at_; }

  size_t past_blanks(size_t from) const {
    return std::min(line_.find_first_not_of(" \t", from), line_.size());
  }

  size_t word_end(size_t from) const { return end_of(from, {}); }

  // The end of a word that may also hold the bytes in `others`.
  size_t end_of(size_t from, std::string_view others) const {
    while (from < line_.size() &&
           (is_word_byte(line_[from]) || others.find(line_[from]) != nowhere)) {
      ++from;
    }
    return from;
  }

  size_t number_end() const {
    const size_t end = end_of(at_, ".'");
    const bool exponent = (line_[end - 1] | ' ') == 'e' && !line_.substr(at_).starts_with("0x");
    const bool sign = end < line_.size() && (line_[end] == '-' || line_[end] == '+');
    return exponent && sign ? word_end(end + 1) : end;
  }

  size_t string_end() const {
    const char quote = line_[at_];
    const bool escapes = quote == '"' || language_ != Language::toml;
    size_t end = at_ + 1;
    while (end < line_.size() && line_[end] != quote) {
      end += escapes && line_[end] == '\\' ? 2 : 1;
    }
    return end + 1;
  }

  std::string_view line_;
  Language language_;
  std::vector<Token>& tokens_;
  size_t at_ = 0;
  Unclosed unclosed_ = Unclosed::nothing;
  bool expects_opcode_ = true;
};

}  // namespace

Language language_of(std::string_view path) {
  if (path.ends_with(".toml")) {
    return Language::toml;
  }
  return path.ends_with(".ptx") ? Language::ptx : Language::cuda;
}

Unclosed scan_line(std::string_view line, Language language, Unclosed before,
                   std::vector<Token>& tokens) {
  return language == Language::plain ? before : LineScanner(line, language, tokens).scan(before);
}

std::vector<Token> find_tokens(std::string_view text, Language language) {
  std::vector<Token> tokens;
  Unclosed unclosed = Unclosed::nothing;
  for (size_t start = 0; language != Language::plain && start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const size_t known = tokens.size();
    unclosed = scan_line(text.substr(start, end - start), language, unclosed, tokens);
    for (size_t index = known; index < tokens.size(); ++index) {
      tokens[index].begin += start;
      tokens[index].end += start;
    }
    start = end + 1;
  }
  return tokens;
}

}  // namespace kernelpad::gui

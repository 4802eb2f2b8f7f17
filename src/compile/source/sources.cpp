#include "compile/source/sources.h"

#include <algorithm>

#include <fmt/format.h>

#include "compile/dependency.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

namespace fs = std::filesystem;

constexpr int most_files = 10000;
constexpr int deepest_includes = 200;

// "name" or <name> at the start of the tokens; empty if it is neither.
std::string_view header_spelling(std::span<const Token> tokens) {
  if (tokens.size() > 2 && tokens[0].text == "<") {
    const auto close = std::ranges::find(tokens, ">", &Token::text);
    return close == tokens.end() ? "" : spanning(tokens[0].text, close->text);
  }
  const std::string_view first = tokens.empty() ? "" : tokens[0].text;
  return first.size() > 2 && first.starts_with('"') && first.ends_with('"') ? first : "";
}

// A use has no spelling where a macro gives the name.
std::vector<HeaderUse> header_uses(const Directive& directive) {
  const std::span<const Token> tokens = directive.arguments;
  if (directive.name == "include") {
    return {{&directive, header_spelling(tokens)}};
  }
  std::vector<HeaderUse> uses;
  for (auto token = tokens.begin(); tokens.end() - token > 2; ++token) {
    if (token[0].text == "__has_include" && token[1].text == "(") {
      const std::span<const Token> rest(token + 2, tokens.end());
      if (const auto close = std::ranges::find(rest, ")", &Token::text); close != rest.end()) {
        uses.push_back({&directive, header_spelling(rest), spanning(token->text, close->text)});
        token += close - rest.begin() + 2;
      }
    }
  }
  return uses;
}

// NVRTC would take the first NUL for the end of the text.
void check_is_text(const SourceFile& file) {
  if (const size_t at = file.text.find('\0'); at != std::string::npos) {
    const int line = 1 + std::count(file.text.begin(), file.text.begin() + at, '\n');
    throw Error(Status::compile_error,
                "the file holds a NUL byte, so it is not source text; if it is UTF-16, save it as "
                "UTF-8",
                {file.path, line});
  }
}

}  // namespace

Sources::Sources(const CompileJob& job, std::string text, std::vector<std::string> include_folders,
                 std::vector<Dependency>& dependencies)
    : unsaved_(job.unsaved),
      include_folders_(std::move(include_folders)),
      dependencies_(dependencies) {
  roots_.push_back(add(job.file, std::move(text), {}));
  ++files_.front().inclusions;
}

bool Sources::pre_include(const std::string& name) {
  const SourceFile* header = find(name, true, files_.front(), 0);
  if (header != nullptr) {
    roots_.insert(roots_.end() - 1, header);
  }
  return header != nullptr;
}

bool Sources::add_computed_header(const std::string& name, const Location& where) {
  const auto file = std::ranges::find(files_, where.file, &SourceFile::path);
  if (file == files_.end() || !file->computes_includes || computed_.contains(name)) {
    return false;
  }
  const SourceFile* header = find(name, true, files_[file->index], where.line);
  if (header == nullptr) {
    return false;
  }
  // NVRTC knows one header by each name. Looking may add files, so this loop takes no iterator.
  for (size_t next = 0; next < files_.size();) {
    const SourceFile& other = files_[next++];
    const SourceFile* rival = other.computes_includes ? find(name, true, other, 0) : nullptr;
    if (rival != nullptr && rival != header) {
      throw Error(
          Status::compile_error,
          fmt::format("a macro names the header {}, which could be {} or {}; write the name "
                      "in the #include",
                      name, header->path, rival->path),
          where);
    }
  }
  computed_[name] = header;
  return true;
}

void Sources::add_absolute_headers(const std::vector<std::string>& macro_values) {
  if (std::ranges::none_of(files_, &SourceFile::computes_includes)) {
    return;
  }
  for (const std::string& value : macro_values) {
    add_if_absolute(tokenize(value).code);
  }
  for (size_t next = 0; next < files_.size();) {
    for (const Directive& directive : files_[next++].tokens.directives) {
      if (directive.name == "define") {
        add_if_absolute(directive.arguments);
      }
    }
  }
}

void Sources::add_if_absolute(std::span<const Token> macro) {
  const std::string_view spelling = macro.empty() ? "" : header_spelling(macro.last(1));
  if (spelling.starts_with("\"/")) {
    const std::string name = HeaderUse{.spelling = spelling}.name();
    if (const SourceFile* header = find(name, true, files_.front(), 0)) {
      computed_[name] = header;
    }
  }
}

std::vector<int> Sources::position(const Location& where) const {
  const auto file = std::ranges::find(files_, where.file, &SourceFile::path);
  std::vector<int> lines = file == files_.end() ? std::vector<int>() : file->include_lines;
  lines.push_back(where.line);
  return lines;
}

const SourceFile* Sources::find(const std::string& name, bool quoted, const SourceFile& from,
                                int line) {
  std::vector<int> include_lines = from.include_lines;
  include_lines.push_back(line);
  if (include_lines.size() > deepest_includes || files_.size() > most_files) {
    throw Error(Status::compile_error,
                fmt::format("the includes go more than {} deep, or reach more than {} files",
                            deepest_includes, grouped(most_files)),
                {from.path, line});
  }
  std::vector<std::string> folders = include_folders_;
  if (quoted || name.starts_with('/')) {
    folders.insert(folders.begin(), fs::path(from.path).parent_path());
  }
  for (const std::string& folder : folders) {
    if (const SourceFile* file = look_at(normal_path(fs::path(folder) / name), include_lines)) {
      ++files_[file->index].inclusions;
      return file;
    }
  }
  return nullptr;
}

const SourceFile* Sources::look_at(const std::string& path, const std::vector<int>& include_lines) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) {
    return known->second;
  }
  std::error_code error;
  if (unsaved_.contains(path) || fs::is_regular_file(path, error)) {
    return add(path, read_dependency(path, unsaved_, dependencies_), include_lines);
  }
  dependencies_.push_back({.file = path});
  by_path_[path] = nullptr;
  return nullptr;
}

const SourceFile* Sources::add(const std::string& path, std::string text,
                               const std::vector<int>& include_lines) {
  if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark)) {
    text.erase(0, mark.size());
  }
  // A header that is reached by two paths is still one header to #pragma once.
  std::error_code error;
  const SourceFile*& same = by_target_[fs::weakly_canonical(path, error)];
  if (same != nullptr && same->text == text && !error) {
    by_path_[path] = same;
    return same;
  }
  SourceFile& file = files_.emplace_back();
  same = &file;
  by_path_[path] = &file;
  file.index = files_.size() - 1;
  file.path = path;
  file.text = std::move(text);
  file.include_lines = include_lines;
  check_is_text(file);
  file.tokens = tokenize(file.text);
  follow_includes(file);
  return &file;
}

void Sources::follow_includes(SourceFile& file) {
  for (const Directive& directive : file.tokens.directives) {
    for (HeaderUse& use : header_uses(directive)) {
      if (use.spelling.empty()) {
        file.computes_includes = true;
        continue;
      }
      use.local = find(use.name(), use.spelling.starts_with('"'), file, directive.line);
      file.headers.push_back(use);
    }
  }
}

}  // namespace kernelpad::compile

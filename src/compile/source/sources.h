#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "compile/source/tokens.h"

namespace kernelpad::compile {

struct SourceFile;

// A header that an #include or a __has_include names.
struct HeaderUse {
  const Directive* directive = nullptr;
  std::string_view spelling;          // with its quotes or angle brackets
  std::string_view test;              // the whole of a __has_include(...); empty for an #include
  const SourceFile* local = nullptr;  // null if it is not one of the user's files

  std::string name() const { return std::string(spelling.substr(1, spelling.size() - 2)); }
};

struct SourceFile {
  size_t index = 0;
  std::string path;
  std::string text;
  Tokens tokens;
  std::vector<HeaderUse> headers;
  int inclusions = 0;              // the places that name it, and the job for the main file
  bool computes_includes = false;  // it has an #include MACRO
  std::vector<int> include_lines;  // the lines that first led here, from the main file down
};

// The user's files, each read once. Every #include is followed, whatever #if it stands under.
class Sources {
 public:
  // `text` is the main file's. `dependencies` gets each other place looked at, as it happens.
  // Throws Error if a file is unreadable.
  Sources(const CompileJob& job, std::string text, std::vector<std::string> include_folders,
          std::vector<Dependency>& dependencies);
  Sources(const Sources&) = delete;

  const std::deque<SourceFile>& files() const { return files_; }

  // Puts a header in front of the main file. False if there is no such file of the user's.
  bool pre_include(const std::string& name);

  // The files that make the program, in order. The main file is the last.
  const std::vector<const SourceFile*>& roots() const { return roots_; }

  // Answers NVRTC's report that it could not open `name` at `where`. True if a macro there gave the
  // name of a file of the user's, which the next compile will have.
  bool add_computed_header(const std::string& name, const Location& where);

  // Does the same ahead of the compile for absolute paths, which NVRTC would open by itself. They
  // may be in the user's macros, or in `macro_values`.
  void add_absolute_headers(const std::vector<std::string>& macro_values);

  const std::map<std::string, const SourceFile*>& computed_headers() const { return computed_; }

  // Orders places as the compiler meets them.
  std::vector<int> position(const Location& where) const;

 private:
  const SourceFile* find(const std::string& name, bool quoted, const SourceFile& from, int line);
  const SourceFile* look_at(const std::string& path, const std::vector<int>& include_lines);
  const SourceFile* add(const std::string& path, std::string text,
                        const std::vector<int>& include_lines);
  void follow_includes(SourceFile& file);
  void add_if_absolute(std::span<const Token> macro);

  const Unsaved& unsaved_;
  std::vector<std::string> include_folders_;
  std::vector<Dependency>& dependencies_;
  std::deque<SourceFile> files_;
  std::vector<const SourceFile*> roots_;
  std::map<std::string, const SourceFile*> computed_;   // by the name that the macro gave
  std::map<std::string, const SourceFile*> by_path_;    // null where there is no file
  std::map<std::string, const SourceFile*> by_target_;  // with links followed
};

}  // namespace kernelpad::compile

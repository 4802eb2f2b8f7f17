#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "compile/compiler.h"
#include "testing/scratch.h"

namespace kernelpad {

// Sets an environment variable for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) {
      old_ = old;
    }
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

// A compiler with a cache of its own, and a job for the file k.cu.
class CompileTest : public testing::Test {
 protected:
  std::string path(std::string_view name) const { return scratch.path() / name; }

  CompileResult compile(std::string_view text) {
    write_source(text);
    return compiler.compile(job);
  }

  // Compiles what must compile, without a word from the compiler.
  CompileResult compiled(std::string_view text) {
    CompileResult result = compile(text);
    EXPECT_EQ(result.error, "");
    EXPECT_THAT(lines_of(result), testing::IsEmpty());
    return result;
  }

  Signature signature_of(std::string_view text) {
    job.goal = CompileGoal::signature;
    const CompileResult result = compile(text);
    EXPECT_EQ(result.error, "") << testing::PrintToString(lines_of(result));
    return result.signature;
  }

  // Each diagnostic as "k.cu:3:5: error: message", with the scratch folder left out.
  std::vector<std::string> lines_of(const CompileResult& result) const {
    std::vector<std::string> lines;
    for (const auto& [severity, where, message] : result.diagnostics) {
      const std::string file =
          where.file.starts_with(path("")) ? where.file.substr(path("").size()) : where.file;
      const char* const labels[] = {"note", "warning", "error"};
      lines.push_back((testing::Message()
                       << file << ':' << where.line << ':' << where.column << ": "
                       << labels[static_cast<int>(severity)] << ": " << message)
                          .GetString());
    }
    return lines;
  }

  Scratch scratch;
  ScopedVariable cache{"XDG_CACHE_HOME", path("cache")};
  Compiler compiler;
  CompileJob job{.file = path("k.cu")};

 private:
  void write_source(std::string_view text) const {
    scratch.write(job.file.substr(path("").size()), text);
  }
};

}  // namespace kernelpad

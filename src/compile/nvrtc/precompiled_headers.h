#pragma once

#include <filesystem>
#include <list>
#include <optional>
#include <string>

#include "compile/nvrtc/private_folder.h"
#include "compile/nvrtc/program.h"

namespace kernelpad::compile {

// NVRTC's precompiled headers, which only the process that made them can use.
//
// NVRTC does not notice that the text behind a precompiled header has changed. So each is kept
// under all that went into it, and none of that comes from a file of the user's.
class PrecompiledHeaders {
 public:
  // Compiles a program whose text starts by including `header`, and makes or uses the precompiled
  // form of that header. Gives nothing if the program should be compiled in the plain way instead.
  std::optional<ProgramOutput> compile(const Toolkit& toolkit, Program program,
                                       const std::string& header, std::vector<LoggedCall>& calls);

  // From any thread. Nothing is precompiled afterwards.
  void remove_files() { folder_.remove(); }

 private:
  struct Entry {
    std::string key;
    std::filesystem::path file;  // empty if this header cannot be precompiled
    uintmax_t bytes = 0;
  };

  std::optional<ProgramOutput> create(const Toolkit& toolkit, Program program,
                                      const std::string& header, const std::string& key,
                                      std::vector<LoggedCall>& calls);
  void evict();

  PrivateFolder folder_;
  std::list<Entry> entries_;  // the last used first
  int files_made_ = 0;
};

}  // namespace kernelpad::compile

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "model/workspace.h"

namespace kernelpad::gui {

// What occupancy depends on in a launch.
struct LaunchShape {
  std::string kernel;
  uint32_t threads = 0;
  uint32_t shared_bytes = 0;

  bool operator==(const LaunchShape&) const = default;
};

// Follows the parts of a workspace that its compiled code depends on. A var or a check is not one
// of them, unless a kernel's template arguments use it.
class CodeInputs {
 public:
  // Call it each frame, with the files that the last compile read, and the device's architecture,
  // or 0 while that is not known.
  void follow(const Workspace& workspace, const std::vector<Dependency>& files, int architecture);

  // Grows whenever the source may compile to other code. The PTX fork has no part in it.
  uint64_t edition() const { return edition_; }

  // The experiment's launches and references whose sizes are valid.
  const std::vector<LaunchShape>& launches() const { return launches_; }

 private:
  struct Text {
    uint64_t revision = 0;
    bool modified = false;
  };

  bool follow_texts(const Workspace& workspace);
  bool follow_disk(const Workspace& workspace, const std::vector<Dependency>& files);
  bool follow_experiment(const Workspace& workspace);

  uint64_t edition_ = 1;
  int architecture_ = 0;
  uint64_t experiment_revision_ = 0;
  std::map<std::string, uint64_t> hashes_;  // by file
  std::map<int, Text> texts_;               // by document
  std::vector<std::string> settings_;
  std::vector<LaunchShape> launches_;
};

}  // namespace kernelpad::gui

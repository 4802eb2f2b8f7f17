#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "support/descriptor.h"

namespace kernelpad {

// Notices saves. It watches folders, since editors replace a file as often as they write to it.
class FileWatcher {
 public:
  // Whether a file that goes counts as saved.
  enum class Removals { ignore, count };

  explicit FileWatcher(Removals removals = Removals::ignore);

  // Readable when `take_saves` has something to look at.
  const Descriptor& descriptor() const { return events_; }

  // Replaces the watched files. Returns whether one that is new to it has changed already.
  bool watch(const std::vector<Dependency>& files);

  // Whether a watched file was saved since the last call. Waits for a burst of events to end.
  bool take_saves();

 private:
  void add(const std::string& file);
  // Starts watching a new folder. Returns whether a watched file is in it already.
  bool enter_folder(const std::string& name);

  Removals removals_;
  Descriptor events_;
  std::map<int, std::set<std::string>> names_;  // in each watched folder
  std::set<std::string> files_;
};

}  // namespace kernelpad

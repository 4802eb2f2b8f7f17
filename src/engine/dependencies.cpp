#include "engine/dependencies.h"

namespace kernelpad {

Dependency dependency_on(const std::string& file, const std::string& text) {
  return {file, true, std::hash<std::string>()(text)};
}

Dependency observe(const std::string& file, const Unsaved& unsaved) {
  try {
    return dependency_on(file, read_file(file, unsaved));
  } catch (const Error&) {
    return {file, false};
  }
}

bool is_current(const Dependency& dependency, const Unsaved& unsaved) {
  const Dependency now = observe(dependency.file, unsaved);
  return now.exists == dependency.exists && (!now.exists || now.hash == dependency.hash);
}

}  // namespace kernelpad

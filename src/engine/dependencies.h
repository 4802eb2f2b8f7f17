#pragma once

#include <string>

#include "compile/compiler.h"

namespace kernelpad {

Dependency dependency_on(const std::string& file, const std::string& text);

// The state of a file as a compile would see it now.
Dependency observe(const std::string& file, const Unsaved& unsaved);

bool is_current(const Dependency& dependency, const Unsaved& unsaved);

}  // namespace kernelpad

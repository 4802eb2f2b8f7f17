#pragma once

#include <string>

#include "support/error.h"

namespace kernelpad {

// "LINE: message" of the Error that `action` throws, or "no error".
template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return std::to_string(error.where().line) + ": " + error.what();
  }
  return "no error";
}

}  // namespace kernelpad

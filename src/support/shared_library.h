#pragma once

#include <string>

namespace kernelpad {

// A library loaded at run time. It is never unloaded, since NVRTC and the driver keep threads.
class SharedLibrary {
 public:
  // Throws Error with the loader's reason.
  explicit SharedLibrary(const std::string& name);

  // Null if the library lacks the symbol.
  template <typename Function>
  Function* find(const char* symbol) const {
    return reinterpret_cast<Function*>(address_of(symbol));
  }

 private:
  void* address_of(const char* symbol) const;

  void* handle_;
};

}  // namespace kernelpad

#include "support/shared_library.h"

#include <dlfcn.h>

#include "support/error.h"

namespace kernelpad {

SharedLibrary::SharedLibrary(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_LAZY)) {
  if (handle_ == nullptr) {
    throw Error(dlerror());
  }
}

void* SharedLibrary::address_of(const char* symbol) const {
  return dlsym(handle_, symbol);
}

}  // namespace kernelpad

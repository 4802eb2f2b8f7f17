#include "device/cuda/driver.h"

#include <fmt/format.h>

namespace kernelpad::cuda {

std::string Driver::describe(Result result) const {
  const char* text = nullptr;
  error_string(result.code, &text);
  return fmt::format("{} ({} from {})", text != nullptr ? text : "the driver failed",
                     name_of(result.code), result.call);
}

std::string Driver::name_of(CUresult code) const {
  const char* name = nullptr;
  error_name(code, &name);
  return name != nullptr ? name : fmt::format("error {}", static_cast<int>(code));
}

int Driver::version() const {
  int number = 0;
  get_version(&number);
  return number;
}

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace kernelpad::cuda

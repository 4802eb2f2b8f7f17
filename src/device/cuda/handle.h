#pragma once

#include <functional>
#include <utility>

namespace kernelpad::cuda {

// Owns something of the driver's. A failure to release it is ignored: that happens after a fault,
// which the next checked call reports.
template <typename Value>
class Handle {
 public:
  Handle() = default;
  Handle(Value value, std::function<void(Value)> release)
      : value_(value), release_(std::move(release)) {}
  Handle(Handle&& other) noexcept { *this = std::move(other); }
  Handle& operator=(Handle&& other) noexcept {
    std::swap(value_, other.value_);
    std::swap(release_, other.release_);
    return *this;
  }
  ~Handle() {
    if (release_) {
      release_(value_);
    }
  }

  Value get() const { return value_; }

 private:
  Value value_{};
  std::function<void(Value)> release_;
};

}  // namespace kernelpad::cuda

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compile/signature.h"
#include "device/device.h"
#include "experiment/experiment.h"

// All that a device process needs for one run. Buffers and modules are named by their index.
namespace kernelpad {

// Eight bytes of an argument that get a buffer's address once the buffer exists.
struct PointerSlot {
  uint64_t offset = 0;
  size_t buffer = 0;
  uint64_t bytes_in = 0;
};

struct PackedValue {
  std::vector<std::byte> bytes;
  std::vector<PointerSlot> pointers;
};

struct PlannedLaunch {
  std::string name;
  Location where;
  size_t module = 0;
  std::string symbol;
  Dim3 grid;
  Dim3 block;
  uint32_t shared_bytes = 0;
  bool cooperative = false;
  uint64_t repeat = 1;
  std::string stream;
  std::vector<PackedValue> arguments;
};

// A name that an element expression uses.
struct Input {
  enum class Kind { value, before, after };

  Kind kind = Kind::value;
  size_t buffer = 0;
  uint64_t bits = 0;  // of a value
};

// A kernel of the harness, the generated module that fills and checks buffers.
struct HarnessCall {
  std::string symbol;
  Location where;
  std::vector<Input> inputs;
};

struct PlannedBuffer {
  std::string name;
  Location where;
  Type type;
  std::vector<uint64_t> shape;
  uint64_t count = 0;
  bool is_variable = false;

  // The initial contents, if any are given: one element to repeat, all elements, or an expression.
  std::vector<std::byte> literal;
  std::optional<HarnessCall> fill;

  // The references' copy, where their parameters want another floating-point type.
  std::optional<Type> reference_type;
  std::optional<HarnessCall> convert;

  uint64_t bytes() const { return count * type.bytes; }
  bool is_output() const { return !is_variable && literal.empty() && !fill; }
};

struct PlannedCheck {
  CheckKind kind = CheckKind::equals;
  std::string description;
  Location where;
  std::string hint;
  std::string text;  // of a printf check, which has none of what follows
  size_t buffer = 0;
  HarnessCall call;
  std::vector<std::byte> literal;  // the expected values: one element to repeat, or all
  std::optional<double> rtol;
  std::optional<double> atol;
};

struct PlannedModule {
  Image image;
  std::vector<std::string> variables;  // for each buffer, its symbol here, or ""
};

struct Plan {
  std::vector<PlannedModule> modules;  // the experiment's source first
  std::optional<Image> cpu_image;      // the first module, for checks against the CPU device
  Image harness;
  uint64_t seed = 0;
  bool inspectable = false;  // the buffers outlast the run, and its calls are logged
  std::vector<PlannedBuffer> buffers;
  std::vector<size_t> fill_order;  // each buffer after those that its expression reads
  std::vector<PlannedLaunch> launches;
  std::vector<PlannedLaunch> references;
  std::vector<PlannedCheck> checks;
};

}  // namespace kernelpad

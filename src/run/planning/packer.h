#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiment/scope.h"
#include "run/plan.h"

namespace kernelpad {

std::optional<size_t> find_buffer(const std::vector<PlannedBuffer>& buffers, std::string_view name);

// The element type as which the references take each buffer, by the buffer's index.
using ReferenceTypes = std::map<size_t, Type>;

// Turns an experiment's values into the bytes of a type. Throws Error at the value that does not
// fit, naming it by `what`: "parameter 'n' of saxpy".
class Packer {
 public:
  // With `reference_types`, a pointer may take a buffer of another floating-point type.
  Packer(const Scope& scope, const std::vector<PlannedBuffer>& buffers,
         ReferenceTypes* reference_types = nullptr)
      : scope_(scope), buffers_(buffers), reference_types_(reference_types) {}

  PackedValue argument(const Type& type, const Node& node, const std::string& what);

  // One element or all of them. A number stands for every scalar of an element.
  std::vector<std::byte> contents(const PlannedBuffer& buffer, const Node& node,
                                  const std::string& what);

 private:
  struct Target {
    const Type& type;
    uint64_t offset = 0;
    std::string what;
  };

  void pack(const Target& target, const Node& node);
  void pack_stated(const Target& target, const Node& node);
  void pack_opaque(const Target& target, const Node& node);
  void pack_record(const Target& target, const Node& node);
  void pack_array(const Target& target, const Node& node);
  void pack_pointer(const Target& target, const Node& node);
  void pack_number(const Target& target, const Node& node);
  uint64_t scalar_bits(const Target& target, const Node& node) const;
  uint64_t element_bytes(const Target& target, size_t buffer, const Node& node);
  bool is_pointer_value(const Node& node) const;
  bool spreads(const Node& node) const;

  const Scope& scope_;
  const std::vector<PlannedBuffer>& buffers_;
  ReferenceTypes* reference_types_;
  PackedValue value_;
  bool packing_contents_ = false;
};

}  // namespace kernelpad

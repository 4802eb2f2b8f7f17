#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compile/signature.h"

// An element type seen as the scalars that it is made of.
namespace kernelpad {

// A scalar member, or the same member in every item of the arrays around it. Each has a tolerance
// of its own. An opaque member counts as an array of bytes.
struct ScalarField {
  struct Repeat {
    uint64_t count = 0;
    uint64_t stride = 0;
  };

  TypeKind kind = TypeKind::opaque;
  uint64_t bytes = 0;
  uint64_t offset = 0;
  std::vector<Repeat> repeats;  // outermost first
};

std::vector<ScalarField> scalar_fields(const Type& type);

bool is_real(TypeKind kind);
bool is_scalar(const Type& type);

// How C++ reaches the byte at `offset`: ".pair[1]", or "" in a scalar.
std::string path_at(const Type& type, uint64_t offset);

// The number of scalars, if all are of one floating-point type with no padding; or else 0.
uint64_t uniform_real_count(const Type& type);

// Whether memory of one type may be used as the other.
bool same_layout(const Type& left, const Type& right);

}  // namespace kernelpad

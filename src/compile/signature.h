#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/error.h"

// What a compiled program offers: its kernels, its variables and the layout of their types.
namespace kernelpad {

enum class TypeKind {
  // Only the size is known: a cubin's parameter, a PTX .b32, a union, a struct with bit-fields or
  // virtual functions, or void.
  opaque,
  boolean,
  signed_integer,
  unsigned_integer,
  any_integer,  // a PTX .u32 or .u64, which may as well be signed or, with 8 bytes, a pointer
  half,
  bfloat16,
  floating,  // float or double
  pointer,
  array,
  record,  // structs and classes, vector types such as float4 and __half2 among them
};

struct Field;

struct Enumerator {
  std::string name;
  int64_t value = 0;
};

struct Type {
  TypeKind kind = TypeKind::opaque;
  std::string spelling;  // as the source has it, with const and typedefs: "const real_t*"
  std::string name;      // with const and typedefs resolved: "float*", "ns::Particle"
  uint64_t bytes = 0;
  uint64_t count = 0;  // of an array
  // One item: an array's element, or what a pointer points to. A record that is reached through a
  // pointer has its name, but may lack its size and fields.
  std::vector<Type> target;
  std::vector<Field> fields;            // those of base classes first; none that are static
  std::vector<Enumerator> enumerators;  // an enum has the kind of its underlying type
};

struct Field {
  std::string name;
  uint64_t offset = 0;
  Type type;
};

struct Parameter {
  std::string name;  // empty if the source or the image gives none
  Type type;
};

struct KernelSignature {
  std::string name;    // as demangled_name gives it
  std::string symbol;  // mangled
  Location where;
  std::vector<Parameter> parameters;
};

// A __device__ or __constant__ variable.
struct VariableSignature {
  std::string name;
  std::string symbol;
  Type type;
};

struct Signature {
  std::vector<KernelSignature> kernels;  // in source order
  std::vector<VariableSignature> variables;
  // Kernel templates in the user's files, by name without arguments.
  std::vector<std::string> templates;
  // Answers CompileJob::types, in order.
  std::vector<Type> types;
};

}  // namespace kernelpad

#include "compile/open_image.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "compile/builtin_types.h"
#include "compile/requests.h"
#include "image/image.h"
#include "ptx/parser.h"
#include "support/names.h"

namespace kernelpad::compile {
namespace {

std::string extension_of(const std::string& file) {
  std::string extension = std::filesystem::path(file).extension();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char character) { return std::tolower(character); });
  return extension;
}

Type make_type(TypeKind kind, const std::string& name, uint64_t bytes) {
  return {.kind = kind, .spelling = name, .name = name, .bytes = bytes};
}

Type opaque(uint64_t bytes) {
  return make_type(TypeKind::opaque, counted(bytes, "byte"), bytes);
}

Type type_of(ptx::Type type) {
  if (type.kind == ptx::TypeKind::floating && !type.packed && type.bytes >= 2) {
    return *builtin_type(type.bytes == 2 ? "__half" : type.bytes == 4 ? "float" : "double");
  }
  const bool integer = type.is_integer() && type.kind != ptx::TypeKind::bits;
  return make_type(integer ? TypeKind::any_integer : TypeKind::opaque,
                   fmt::format(".{}", ptx::name_of(type)), type.bytes);
}

Type type_of(const ptx::Variable& variable) {
  Type element = type_of(variable.type);
  if (!variable.array && variable.bytes == element.bytes) {
    return element;
  }
  // Compilers declare every struct and array as bytes.
  if (element.kind == TypeKind::opaque || element.bytes == 1) {
    return opaque(variable.bytes);
  }
  const uint64_t count = variable.bytes / element.bytes;
  Type array =
      make_type(TypeKind::array, fmt::format("{}[{}]", element.name, count), variable.bytes);
  array.count = count;
  array.target.push_back(std::move(element));
  return array;
}

void add_variable(Signature& signature, const std::string& symbol, Type type) {
  // Compilers keep string literals under such names.
  const bool is_literal = symbol.starts_with("$str") || symbol.starts_with("__unnamed_");
  if (!is_literal &&
      std::ranges::count(signature.variables, symbol, &VariableSignature::symbol) == 0) {
    signature.variables.push_back({demangled_name(symbol), symbol, std::move(type)});
  }
}

Signature signature_of(const ptx::Module& module) {
  Signature signature;
  for (const ptx::Function& function : module.functions) {
    if (!function.entry || !function.defined) {
      continue;
    }
    KernelSignature kernel{
        demangled_name(function.name), function.name, {module.file, function.line}};
    for (const ptx::Variable& parameter : function.parameters) {
      const bool is_made_up = parameter.name.starts_with(function.name + "_param_");
      kernel.parameters.push_back({is_made_up ? "" : parameter.name, type_of(parameter)});
    }
    signature.kernels.push_back(std::move(kernel));
  }
  for (const ptx::Variable& variable : module.variables) {
    const bool lasts =
        variable.space == ptx::Space::global || variable.space == ptx::Space::constant;
    if (lasts && !variable.external) {
      add_variable(signature, variable.name, type_of(variable));
    }
  }
  return signature;
}

// The lines of a fatbin's PTX are not lines of the file.
Signature signature_of_packed(const std::string& text, const std::string& file) {
  try {
    Signature signature = signature_of(ptx::parse(text, file));
    for (KernelSignature& kernel : signature.kernels) {
      kernel.where.line = 0;
    }
    return signature;
  } catch (const Error& error) {
    throw Error(fmt::format("the PTX in this fatbin is wrong at its line {}: {}",
                            error.where().line, error.what()),
                {file});
  }
}

// Adds what only the cubins have, of which only sizes are known.
void add_cubin_symbols(Signature& signature, const image::Contents& contents,
                       const std::string& file) {
  for (const image::KernelSymbol& found : contents.kernels) {
    if (std::ranges::count(signature.kernels, found.symbol, &KernelSignature::symbol) == 0) {
      KernelSignature kernel{demangled_name(found.symbol), found.symbol, {file}};
      for (const uint32_t bytes : found.parameter_bytes) {
        kernel.parameters.push_back({"", opaque(bytes)});
      }
      signature.kernels.push_back(std::move(kernel));
    }
  }
  for (const image::VariableSymbol& found : contents.variables) {
    add_variable(signature, found.symbol, opaque(found.bytes));
  }
}

// The highest that is not above `architecture`, or else the lowest.
std::string best_ptx(const std::vector<image::Code>& choices, int architecture) {
  const auto best = std::ranges::min_element(choices, {}, [&](const image::Code& code) {
    return std::pair(code.architecture > architecture, std::abs(code.architecture - architecture));
  });
  return best == choices.end() ? "" : best->bytes;
}

// An image has those instances of a template that were compiled into it, and no others.
std::string symbol_of_instance(const std::string& instance, const Signature& signature) {
  std::vector<std::string> names;
  for (const KernelSignature& kernel : signature.kernels) {
    if (without_spaces(kernel.name) == without_spaces(instance)) {
      return kernel.symbol;
    }
    names.push_back(kernel.name);
  }
  throw CulpritError(instance, fmt::format("there is no kernel '{}'; {}", instance,
                                           kernels_on_offer("the image", names)));
}

Type look_up_type(const std::string& spelling) {
  if (std::optional<Type> type = builtin_type(spelling)) {
    return *type;
  }
  throw CulpritError(spelling, fmt::format("'{}' is not a built-in type, and an image describes no "
                                           "others",
                                           spelling));
}

}  // namespace

bool is_image(const std::string& file) {
  const std::string extension = extension_of(file);
  return extension == ".ptx" || extension == ".cubin" || extension == ".fatbin";
}

void open_image(const CompileJob& job, std::string bytes, CompileResult& result) {
  Image image{.name = job.file};
  Signature signature;
  if (extension_of(job.file) == ".ptx") {
    bytes.erase(bytes.find_last_not_of('\0') + 1);  // programs that save NVRTC's PTX keep its NUL
    signature = signature_of(ptx::parse(bytes, job.file));
    image.ptx = std::move(bytes);
  } else {
    const image::Contents contents = image::inspect(bytes, job.file);
    image.ptx = best_ptx(contents.ptx, job.architecture);
    image.binary = std::move(bytes);
    signature = image.ptx.empty() ? Signature() : signature_of_packed(image.ptx, job.file);
    add_cubin_symbols(signature, contents, job.file);
  }
  for (const std::string& instance : job.instances) {
    result.instance_symbols[instance] = symbol_of_instance(instance, signature);
  }
  if (job.goal == CompileGoal::signature) {
    std::ranges::transform(job.types, std::back_inserter(signature.types), look_up_type);
    result.signature = std::move(signature);
  } else {
    result.image = std::move(image);
  }
}

}  // namespace kernelpad::compile

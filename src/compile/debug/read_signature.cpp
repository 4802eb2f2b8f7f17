#include "compile/debug/read_signature.h"

#include <algorithm>

#include <fmt/format.h>

#include "compile/debug/ptx_outline.h"
#include "compile/debug/type_reader.h"
#include "compile/requests.h"
#include "compile/source/kernel_templates.h"
#include "compile/source/unit.h"
#include "support/names.h"

namespace kernelpad::compile {
namespace {

using dwarf::Attribute;
using dwarf::Entry;
using dwarf::Tag;

// Values of address_class, from the PTX interoperability guide.
constexpr uint64_t constant_space = 4;
constexpr uint64_t global_space = 5;

class Reader {
 public:
  explicit Reader(const std::string& ptx) : outline_(ptx), information_(ptx), names_(information_) {
    for (const Entry* entry : information_.top_level()) {
      const std::string symbol(entry->text(Attribute::linkage_name));
      if (entry->tag == Tag::subprogram && outline_.entries().contains(symbol)) {
        kernels_[symbol] = entry;
        names_.learn_namespaces(*entry);
      }
    }
  }

  // All of them, the toolkit's and the type probes too.
  std::vector<KernelSignature> kernels() const {
    std::vector<KernelSignature> result;
    for (const auto& [symbol, outline] : outline_.entries()) {
      const auto found = kernels_.find(symbol);
      KernelSignature kernel{.name = demangled_name(symbol), .symbol = symbol};
      if (found != kernels_.end()) {
        kernel.where = place_of(*found->second);
        kernel.parameters = parameters_of(*found->second);
      }
      if (found == kernels_.end() || kernel.parameters.size() != outline.parameters) {
        throw Error(Status::compile_error,
                    fmt::format("NVRTC did not describe the parameters of {}", kernel.name),
                    kernel.where);
      }
      result.push_back(std::move(kernel));
    }
    return result;
  }

  std::vector<VariableSignature> variables(const Toolkit& toolkit) const {
    std::vector<VariableSignature> result;
    for (const Entry* entry : information_.top_level()) {
      const uint64_t space = entry->number(Attribute::address_class);
      const dwarf::Value* location = entry->find(Attribute::location);
      if (entry->tag == Tag::variable && (space == global_space || space == constant_space) &&
          location != nullptr && is_users_file(place_of(*entry).file, toolkit)) {
        result.push_back({demangled_name(location->label), location->label,
                          type_of(*entry, information_, names_)});
      }
    }
    return result;
  }

 private:
  Location place_of(const Entry& entry) const {
    return {outline_.file(entry.number(Attribute::decl_file)),
            static_cast<int>(entry.number(Attribute::decl_line))};
  }

  std::vector<Parameter> parameters_of(const Entry& kernel) const {
    std::vector<Parameter> parameters;
    for (const Entry* parameter : information_.children(kernel, Tag::formal_parameter)) {
      parameters.push_back({std::string(parameter->text(Attribute::name)),
                            type_of(*parameter, information_, names_)});
    }
    return parameters;
  }

  PtxOutline outline_;
  dwarf::Information information_;
  TypeNames names_;
  std::map<std::string, const Entry*> kernels_;
};

}  // namespace

Signature read_signature(const ProgramOutput& output, const CompileJob& job, const Sources& sources,
                         const Toolkit& toolkit) {
  const Reader reader(output.ptx);
  Signature signature{.kernels = reader.kernels(),
                      .variables = reader.variables(toolkit),
                      .templates = kernel_templates(sources)};
  for (const std::string& spelling : job.types) {
    const auto probe = std::ranges::find(
        signature.kernels, type_probe_kernel(signature.types.size()), &KernelSignature::name);
    if (probe == signature.kernels.end()) {
      throw CulpritError(spelling, fmt::format("'{}' is not a type", spelling));
    }
    signature.types.push_back(probe->parameters.at(0).type.target.at(0));
    signature.types.back().spelling = spelling;
  }
  std::erase_if(signature.kernels, [&](const KernelSignature& kernel) {
    const auto names_it = [&](const auto& instance) { return instance.second == kernel.symbol; };
    return !is_users_file(kernel.where.file, toolkit) &&
           std::ranges::none_of(output.symbols, names_it);
  });
  std::ranges::stable_sort(signature.kernels, {}, [&](const KernelSignature& kernel) {
    return sources.position(kernel.where);
  });
  return signature;
}

}  // namespace kernelpad::compile

#include "model/form/kernels.h"

#include <algorithm>
#include <utility>

#include "compile/requests.h"

namespace kernelpad::gui {
namespace {

// "scale<" for "scale<float, n>".
std::string_view template_stem(std::string_view name) {
  const size_t bracket = name.find('<');
  return bracket == std::string_view::npos ? name : name.substr(0, bracket + 1);
}

}  // namespace

const KernelSignature* find_kernel(const Signature& signature, const Node* launch) {
  const Node* name = launch != nullptr ? launch->find("kernel") : nullptr;
  if (name == nullptr || launch->find("source") != nullptr) {
    return nullptr;
  }
  std::string wanted = compile::without_spaces(name->string);
  wanted.erase(0, wanted.starts_with("::") ? 2 : 0);
  const Node* arguments = launch->find("args");
  const size_t count = arguments != nullptr ? arguments->children.size() : 0;

  const KernelSignature* best = nullptr;
  std::pair<bool, bool> best_fit;
  for (const KernelSignature& kernel : signature.kernels) {
    const std::string spelt = compile::without_spaces(kernel.name);
    const std::pair fit = {spelt == wanted || kernel.symbol == wanted,
                           kernel.parameters.size() == count};
    const bool named = fit.first || template_stem(spelt) == template_stem(wanted);
    if (named && (best == nullptr || fit > best_fit)) {
      best = &kernel;
      best_fit = fit;
    }
  }
  return best;
}

patch::Step argument_step(const Node* arguments, const KernelSignature& kernel, int position) {
  if (arguments != nullptr && arguments->kind == Node::Kind::table) {
    return kernel.parameters[position].name;
  }
  return position;
}

bool is_untyped(const Type& type) {
  return type.kind == TypeKind::any_integer || type.kind == TypeKind::opaque;
}

bool takes_buffer(const Type& type) {
  return type.kind == TypeKind::pointer || (is_untyped(type) && type.bytes == sizeof(uint64_t));
}

std::string stated(const std::string& type, const std::string& value) {
  return patch::table_of({{"type", patch::string_of(type)}, {"value", value}});
}

bool is_stated(const Node& argument, const Type& type) {
  const bool own_field = std::ranges::find(type.fields, "type", &Field::name) != type.fields.end();
  return argument.find("type") != nullptr && argument.find("value") != nullptr && !own_field;
}

}  // namespace kernelpad::gui

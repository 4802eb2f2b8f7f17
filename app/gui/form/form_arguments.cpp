#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "form/form.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

// A longer array is one field that holds the whole list.
constexpr uint64_t most_array_rows = 16;

// "x" for "x + 16".
std::string buffer_in(const Node& argument) {
  return std::string(trimmed(argument.string.substr(0, argument.string.find('+'))));
}

std::string parameter_list(const KernelSignature& kernel) {
  std::vector<std::string> types;
  types.reserve(kernel.parameters.size());
  for (const Parameter& parameter : kernel.parameters) {
    types.push_back(parameter.type.spelling);
  }
  return fmt::format("({})", fmt::join(types, ", "));
}

// The rows of one launch's arguments, which note where they and the signature disagree.
class ArgumentRows {
 public:
  explicit ArgumentRows(Form& form) : form_(form) {}

  bool fits() const { return fits_; }

  void draw(const Path& path, const std::string& name, const Type& type) {
    const Node* node = form_.find(path);
    form_.label(name, type.spelling.empty() ? " " : type.spelling);
    if (node == nullptr) {
      text("missing", Tone::warning);
      fits_ = false;
    } else if (node->kind == Node::Kind::table || has_item_rows(*node, type)) {
      ImGui::NewLine();
      ImGui::Indent();
      draw_members(path, *node, type);
      ImGui::Unindent();
    } else if (takes_buffer(type)) {
      draw_pointer(path, name, type);
    } else {
      form_.field(path,
                  {.hint = "a number or an expression", .choices = value_choices(path, type)});
    }
  }

  void expect_count(const Path& path, size_t count) {
    fits_ = fits_ && form_.children(path).size() == count;
  }

 private:
  static bool has_item_rows(const Node& node, const Type& type) {
    const bool by_item = type.kind == TypeKind::array && type.count <= most_array_rows;
    return node.kind == Node::Kind::list && (by_item || type.kind == TypeKind::record);
  }

  void draw_members(const Path& path, const Node& node, const Type& type) {
    const bool by_name = node.kind == Node::Kind::table;
    if (type.kind == TypeKind::record) {
      for (int index = 0; const Field& field : type.fields) {
        draw(path / (by_name ? patch::Step(field.name) : index++), field.name, field.type);
      }
      expect_count(path, type.fields.size());
    } else if (by_name) {
      // An argument that states its own type.
      for (const Node& member : node.children) {
        draw(path / member.key, member.key, {});
      }
    } else {
      for (int index = 0; index < static_cast<int>(type.count); ++index) {
        draw(path / index, fmt::format("[{}]", index), type.target.front());
      }
      expect_count(path, type.count);
    }
  }

  std::function<void()> value_choices(const Path& path, const Type& type) const {
    std::vector<Enumerator> values = type.enumerators;
    if (type.kind == TypeKind::boolean) {
      values = {{"false"}, {"true"}};
    }
    if (values.empty()) {
      return {};
    }
    return [&form = form_, path, values, is_enum = type.kind != TypeKind::boolean] {
      for (const Enumerator& value : values) {
        const std::string spelt = is_enum ? std::to_string(value.value) : value.name;
        if (list_row(value.name, is_enum ? spelt : "")) {
          form.set(path, spelt);
        }
      }
    };
  }

  void draw_pointer(const Path& path, const std::string& name, const Type& type) {
    const auto choices = [&] {
      form_.buffer_choices(path);
      form_.choice(path, "nullptr");
      ImGui::Separator();
      if (list_row("New buffer")) {
        form_.edit([path, name, type](Draft& draft) {
          draft.set(path, patch::string_of(draft.add_buffer(name, type)));
        });
      }
    };
    form_.field(path, {.hint = "a buffer", .choices = choices});
    const std::string buffer = buffer_in(*form_.find(path));
    if (form_.find({"buffers", buffer}) != nullptr && form_.claim_buffer(buffer)) {
      draw_buffer(form_, buffer);
    }
  }

  Form& form_;
  bool fits_ = true;
};

}  // namespace

void draw_kernel_choices(const Form& form, int launch) {
  if (!form.signature()) {
    text("The source has yet to compile.", Tone::dim);
    return;
  }
  const Signature& signature = *form.signature();
  const Path path = {"launch", launch, "kernel"};
  for (size_t index = 0; index < signature.kernels.size(); ++index) {
    const KernelSignature& kernel = signature.kernels[index];
    ImGui::PushID(&kernel);
    if (list_row(kernel.name, parameter_list(kernel),
                 &kernel == find_kernel(signature, form.find(path)))) {
      form.edit([&signature, &kernel, launch](Draft& draft) {
        draft.pick_kernel(launch, kernel, signature);
      });
    }
    ImGui::PopID();
  }
  for (const std::string& name : signature.templates) {
    if (list_row(name + "<…>", "needs template arguments")) {
      form.edit([name, launch](Draft& draft) { draft.name_kernel(launch, name + "<>"); });
    }
  }
  if (signature.kernels.empty() && signature.templates.empty()) {
    text("The source has no __global__ function.", Tone::dim);
  }
}

void draw_arguments(Form& form, int launch) {
  const Path path = {"launch", launch, "args"};
  const Node* arguments = form.find(path);
  const KernelSignature* kernel =
      form.signature() ? find_kernel(*form.signature(), form.find({"launch", launch, "kernel"}))
                       : nullptr;
  ArgumentRows rows(form);
  if (kernel == nullptr) {
    for (int index = 0; const Node& argument : form.children(path)) {
      const bool named = arguments->kind == Node::Kind::table;
      rows.draw(path / (named ? patch::Step(argument.key) : index),
                named ? argument.key : fmt::format("argument {}", index + 1), {});
      ++index;
    }
    wrapped_text("No kernel of this name has been compiled yet. Press F7 to compile.", Tone::dim);
    return;
  }
  for (int index = 0; const Parameter& parameter : kernel->parameters) {
    const std::string name =
        parameter.name.empty() ? fmt::format("arg{}", index + 1) : parameter.name;
    rows.draw(path / argument_step(arguments, *kernel, index++), name, parameter.type);
  }
  rows.expect_count(path, kernel->parameters.size());
  if (!rows.fits()) {
    wrapped_text("The arguments do not match the kernel's parameters.", Tone::warning);
    ImGui::PushID(launch);
    if (ImGui::Button("Match the parameters")) {
      form.edit([kernel, launch](Draft& draft) { draft.fit_arguments(launch, *kernel); });
    }
    ImGui::PopID();
  } else if (kernel->parameters.empty()) {
    text("The kernel takes none.", Tone::dim);
  }
}

void draw_buffer(const Form& form, const std::string& name) {
  const Path path = {"buffers", name};
  const auto types = [&] {
    for (const char* type : {"float", "double", "half", "__nv_bfloat16", "int", "unsigned int",
                             "long long", "unsigned long long", "short", "unsigned char"}) {
      form.choice(path / "type", type);
    }
  };
  const auto contents = [&] {
    form.choice(path / "init", "random()", "from 0 up to 1");
    form.choice(path / "init", "i", "each element's index");
    if (list_row("0")) {
      form.set(path / "init", "0");
    }
    if (list_row("none", "an output, which the kernel must write")) {
      form.edit([path](Draft& draft) { draft.remove(path / "init"); });
    }
  };
  const bool is_symbol = form.find(path / "symbol") != nullptr;
  ImGui::Indent();
  form.label("type, shape");
  const float half = std::round((ImGui::GetContentRegionAvail().x - em(0.3F)) / 2);
  form.field(path / "type",
             {.kind = FieldKind::text, .hint = "type", .width = half, .choices = types});
  ImGui::SameLine(0, em(0.3F));
  form.field(path / "shape", {.kind = FieldKind::sizes, .hint = "shape"});
  form.label("init");
  form.field(path / "init", {.hint = is_symbol ? "as in the source" : "none: an output",
                             .optional = true,
                             .choices = contents});
  ImGui::Unindent();
}

}  // namespace kernelpad::gui

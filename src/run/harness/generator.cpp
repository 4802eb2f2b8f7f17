#include "run/harness/generator.h"

#include <algorithm>
#include <bit>
#include <set>

#include <fmt/format.h>

#include "experiment/tokens.h"
#include "run/layout.h"
#include "run/planning/packer.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// Each part uses those before it.
// clang-format off
constexpr std::string_view library =
#include "abi.inc"
#include "values.inc"
#include "maths.inc"
#include "elements.inc"
#include "check.inc"
    ;
// clang-format on

constexpr std::string_view pragmas =
    "#pragma nv_diag_error implicit_return_from_non_void_function\n"
    "#pragma nv_diag_error no_value_returned_in_non_void_function\n"
    "#pragma nv_diag_suppress narrowing_conversion\n"
    "#pragma nv_diag_suppress constant_narrowing_conversion\n";

constexpr std::string_view expression_file = "/expression/";

struct Mentions {
  std::set<std::string> names;
  std::set<std::string> after;  // the y of after.y
};

Mentions mentions_in(const std::vector<Token>& tokens) {
  Mentions mentions;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view previous = index > 0 ? tokens[index - 1].text : "";
    if (tokens[index].kind != Token::Kind::name) {
      continue;
    }
    if (previous != "." && previous != "->" && previous != "::") {
      mentions.names.emplace(tokens[index].text);
    } else if (index > 1 && tokens[index - 2].text == "after") {
      mentions.after.emplace(tokens[index].text);
    }
  }
  return mentions;
}

int random_digits(const ScalarField& field) {
  if (field.kind == TypeKind::half || field.kind == TypeKind::bfloat16) {
    return field.kind == TypeKind::half ? 11 : 8;
  }
  return field.bytes > (is_real(field.kind) ? 4 : 2) ? 53 : 24;
}

std::string loop_of(std::string_view function, const std::string& element, const Type& type) {
  const int digits = random_digits(std::ranges::max(scalar_fields(type), {}, random_digits));
  return fmt::format("{}<{}, {}>", function, element, digits);
}

// The half headers cost more than the rest of the harness, so they are left out unless needed.
std::string includes_for(const std::vector<Node>& expressions) {
  const auto mentions = [&](std::string_view word) {
    return std::ranges::any_of(expressions, [&](const Node& expression) {
      return expression.string.find(word) != std::string::npos;
    });
  };
  std::string text =
      "#include <cfloat>\n#include <climits>\n#include <cmath>\n#include <cstdint>\n";
  if (mentions("half") || mentions("__h")) {
    text += "#include <cuda_fp16.h>\n";
  }
  return mentions("bfloat16") ? text + "#include <cuda_bf16.h>\n" : text;
}

std::string first_scalar_name(const Type& type) {
  const ScalarField field = scalar_fields(type).at(0);
  return scalar_name(field.kind, field.bytes);
}

}  // namespace

CompileJob HarnessSource::job(int architecture, bool cubin) const {
  const std::string file = "/kernelpad/harness.cu";
  return {.goal = CompileGoal::harness,
          .file = file,
          .unsaved = {{file, text}},
          .architecture = architecture,
          .cubin = cubin,
          .options = {"--device-as-default-execution-space"}};
}

Error HarnessSource::explain(const std::vector<Diagnostic>& diagnostics,
                             const std::string& summary) const {
  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  const std::string& message = error == diagnostics.end() ? summary : error->message;
  // An error inside the library has a note that leads back to the expression.
  for (auto diagnostic = error; diagnostic != diagnostics.end(); ++diagnostic) {
    if (diagnostic->where.file.starts_with(expression_file)) {
      const Node& node =
          expressions.at(std::stoul(diagnostic->where.file.substr(expression_file.size())));
      return Error(fmt::format("'{}' does not compile: {}", node.key, message),
                   {node.where.file, node.where.line});
    }
  }
  return Error("the code that fills and checks the buffers does not compile: " + message);
}

HarnessCall HarnessGenerator::fill(const PlannedBuffer& buffer, const Node& expression) {
  return add_kernel(with_expression(buffer, expression, false));
}

HarnessCall HarnessGenerator::check(const PlannedBuffer& buffer, const Node& expression,
                                    bool is_condition) {
  Parts parts = with_expression(buffer, expression, true);
  if (is_condition) {
    parts.result = "harness::Condition";
  } else if (is_scalar(buffer.type)) {
    parts.result = is_real(buffer.type.kind) ? "double" : "harness::Exact";
  }
  return add_kernel(std::move(parts));
}

HarnessCall HarnessGenerator::check_stored(const PlannedBuffer& buffer,
                                           const std::optional<Type>& stored,
                                           const Location& where) {
  return add_kernel(
      {.loop = loop_of("check", declarations_.element(buffer.type), buffer.type),
       .result = fmt::format("harness::Stored<{}>", stored ? first_scalar_name(*stored) : "void"),
       .body = "return {job_.stored + i * job_.stored_stride};",
       .call = {.where = where}});
}

HarnessCall HarnessGenerator::convert(const PlannedBuffer& buffer) {
  const ScalarField field = scalar_fields(*buffer.reference_type).at(0);
  const std::string scalar = declarations_.element({.kind = field.kind, .bytes = field.bytes});
  return add_kernel({.loop = fmt::format("fill<{}, 24>", scalar),
                     .result = scalar,
                     .body = fmt::format("return double(reinterpret_cast<{}*>(job_.stored)[i]);",
                                         first_scalar_name(buffer.type)),
                     .call = {.where = buffer.where}});
}

HarnessGenerator::Parts HarnessGenerator::with_expression(const PlannedBuffer& buffer,
                                                          const Node& expression, bool is_check) {
  const std::vector<Token> tokens = split_tokens(expression.string);
  if (tokens.empty()) {
    throw Error(fmt::format("'{}' is empty", expression.key), expression.where);
  }
  const Mentions mentions = mentions_in(tokens);
  if (!is_check && mentions.names.contains("after")) {
    throw Error("only a check can use 'after'", expression.where);
  }
  const std::string element = declarations_.element(buffer.type);
  const bool is_body = mentions.names.contains("return");
  const bool typed = is_body || tokens[0].text == "{" || is_scalar(buffer.type);
  Parts parts = {.loop = loop_of(is_check ? "check" : "fill", element, buffer.type),
                 .result = typed ? element : "auto",
                 .call = {.where = {expression.where.file, expression.where.line}}};
  parts.body = fmt::format("{}\n#line 1 \"{}{}\"\n{}\n;", is_body ? "" : "return", expression_file,
                           expressions_.size(), expression.string);
  expressions_.push_back(expression);
  add_defines(parts, mentions.names);

  for (const std::string& name : mentions.names) {
    add_name(parts, name);
  }
  std::string members;
  std::string views;
  for (const std::string& name : mentions.after) {
    const std::optional<size_t> index = find_buffer(buffers_, name);
    if (!index) {
      throw Error(fmt::format("there is no buffer '{}' for after.{}", name, name),
                  expression.where);
    }
    members += fmt::format("harness::View<{}, true> {}; ",
                           declarations_.element(buffers_[*index].type), name);
    views += add_view(parts, *index, Input::Kind::after) + ", ";
  }
  parts.names += fmt::format("    const struct {{ {}}} after = {{{}}};\n", members, views);
  return parts;
}

bool HarnessGenerator::is_define(const std::string& name) const {
  return std::ranges::find(defines_, name, &Node::key) != defines_.end();
}

// As macros, so that they have the types and the values that they have in the kernel.
void HarnessGenerator::add_defines(Parts& parts, const std::set<std::string>& names) const {
  if (std::ranges::none_of(names, [&](const std::string& name) { return is_define(name); })) {
    return;
  }
  for (const Node& define : defines_) {
    parts.body = fmt::format(
        "\n#pragma push_macro(\"{0}\")\n#undef {0}\n#define {0} {1}\n{2}"
        "\n#pragma pop_macro(\"{0}\")\n",
        define.key, macro_text(define), parts.body);
  }
}

void HarnessGenerator::add_name(Parts& parts, const std::string& name) {
  if (const std::optional<size_t> index = find_buffer(buffers_, name)) {
    parts.names += fmt::format("    const harness::View<{}, false> {} = {};\n",
                               declarations_.element(buffers_[*index].type), name,
                               add_view(parts, *index, Input::Kind::before));
  } else if (const auto value = scope_.find(name); value && !is_define(name)) {
    const size_t input = parts.call.inputs.size();
    const uint64_t bits =
        std::visit([](auto held) { return std::bit_cast<uint64_t>(held); }, *value);
    const char* type = std::holds_alternative<double>(*value) ? "double" : "long long";
    parts.call.inputs.push_back({.bits = bits});
    parts.parameters += fmt::format(", {} input{}_", type, input);
    parts.names += fmt::format("    const auto {} = input{}_;\n", name, input);
  } else {
    return;
  }
  parts.hidden.push_back(name);
}

std::string HarnessGenerator::add_view(Parts& parts, size_t buffer, Input::Kind kind) {
  const size_t input = parts.call.inputs.size();
  parts.call.inputs.push_back({kind, buffer});
  parts.parameters += fmt::format(", harness::Span input{}_", input);
  return fmt::format("{{input{}_, {}, misread_}}", input, input + 1);
}

HarnessCall HarnessGenerator::add_kernel(Parts parts) {
  const auto unless_hidden = [&](const char* name) {
    return std::ranges::find(parts.hidden, name) == parts.hidden.end() ? name : "";
  };
  parts.call.symbol = fmt::format("kernelpad_{}", kernel_count_++);
  kernels_ += fmt::format(
      "extern \"C\" __global__ void __launch_bounds__(harness::block_threads)\n"
      "{}(const harness::Job job_{}) {{\n"
      "  harness::Misread misread_ = {{}};\n"
      "  harness::{}(job_, misread_, [&](const long long i, const long long {}, const long long {},"
      " auto& random) -> {} {{\n{}    {{ {} }}\n  }});\n}}\n",
      parts.call.symbol, parts.parameters, parts.loop, unless_hidden("row"), unless_hidden("col"),
      parts.result, parts.names, parts.body);
  return parts.call;
}

HarnessSource HarnessGenerator::source() const {
  if (kernels_.empty()) {
    return {};
  }
  return {fmt::format("{}{}{}namespace kernelpad::harness {{\n{}namespace user {{\n{}}}\n}}\n",
                      includes_for(expressions_), pragmas, library, declarations_.text(), kernels_),
          expressions_};
}

}  // namespace kernelpad

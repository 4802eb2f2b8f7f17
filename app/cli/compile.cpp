#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "commands.h"
#include "compile/assembly/readable.h"
#include "console.h"
#include "engine/engine.h"
#include "image/image.h"

namespace kernelpad::cli {
namespace {

// "sm_90", "compute_90" and "90" all give 90.
int architecture_of(std::string_view name) {
  const std::string_view digits =
      name.substr(name.starts_with("sm_") || name.starts_with("compute_") ? name.find('_') + 1 : 0);
  int number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || number <= 0) {
    throw Error(fmt::format("--arch takes a name such as sm_90, not '{}'", name));
  }
  return number;
}

std::vector<int> architectures_of(const CompileOptions& options) {
  std::vector<int> numbers;
  if (options.architectures == std::vector<std::string>{"all"}) {
    numbers = describe_toolkit().architectures;
  } else {
    std::ranges::transform(options.architectures, std::back_inserter(numbers), architecture_of);
  }
  if (numbers.size() > 1 && options.emit != "fatbin") {
    throw Error("only --emit fatbin takes several architectures");
  }
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers.empty() ? std::vector{DeviceInfo().architecture} : numbers;
}

std::string signature_json(const Signature& signature) {
  using Json = nlohmann::ordered_json;
  Json kernels = Json::array();
  for (const KernelSignature& kernel : signature.kernels) {
    Json parameters = Json::array();
    for (const Parameter& parameter : kernel.parameters) {
      parameters.push_back({{"name", parameter.name},
                            {"type", parameter.type.spelling},
                            {"bytes", parameter.type.bytes}});
    }
    kernels.push_back(
        {{"name", kernel.name}, {"symbol", kernel.symbol}, {"parameters", parameters}});
  }
  const Json json = {{"kernels", kernels}, {"templates", signature.templates}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string required(const std::string& code, std::string_view kind, const Image& image) {
  if (code.empty()) {
    throw Error(fmt::format("{} holds no {}", image.name, kind));
  }
  return code;
}

// Of several, the one for this architecture.
std::string cubin_of(const Image& image, int architecture) {
  std::vector<image::Code> cubins =
      image::inspect(required(image.binary, "cubin", image), image.name).cubins;
  const auto found = std::ranges::find(cubins, architecture, &image::Code::architecture);
  if (found == cubins.end() && cubins.size() != 1) {
    throw Error(fmt::format("{} holds no cubin for sm_{}", image.name, architecture));
  }
  return found == cubins.end() ? cubins[0].bytes : found->bytes;
}

// With a comment wherever the source line changes.
std::string sass_text(const Assembly& assembly) {
  if (!assembly.problem.empty()) {
    throw Error(assembly.problem);
  }
  std::string text;
  Location last;
  for (const CodeLine& line : kernelpad::compile::sass_with_offsets(assembly.sass)) {
    if (!line.sources.empty() && line.sources.back() != last) {
      last = line.sources.back();
      text += fmt::format("  // {}\n", to_string(last));
    }
    text += line.text + '\n';
  }
  return text;
}

std::string product_of(const std::string& emit, const std::vector<Program>& programs,
                       const std::vector<int>& architectures) {
  const Image& first = programs[0].image;
  if (emit == "signature") {
    return signature_json(programs[0].signature);
  }
  if (emit == "ptx") {
    return required(first.ptx, "PTX", first);
  }
  if (emit == "sass") {
    return sass_text(programs[0].assembly);
  }
  std::vector<image::Code> cubins;
  cubins.reserve(programs.size());
  for (size_t index = 0; index < programs.size(); ++index) {
    cubins.push_back({architectures[index], cubin_of(programs[index].image, architectures[index])});
  }
  if (emit == "fatbin") {
    // The oldest PTX runs on every later GPU, and on the CPU device.
    return image::make_fatbin(cubins, {{architectures[0], required(first.ptx, "PTX", first)}});
  }
  return cubins[0].bytes;
}

}  // namespace

int compile(const CompileOptions& options) {
  const bool binary = options.emit == "cubin" || options.emit == "fatbin";
  if (binary && options.output.empty() && isatty(STDOUT_FILENO) != 0) {
    throw Error(fmt::format("a {} is not text; name a file with -o", options.emit));
  }
  const std::vector<int> architectures = architectures_of(options);
  Engine engine(Lifetime::one_request);
  Request request = options.request;
  request.goal = Goal::compile;
  request.assembly = options.emit == "sass";
  std::vector<Program> programs;
  for (const int architecture : architectures) {
    request.architecture = architecture;
    Outcome outcome = engine.process(request);
    if (!outcome.program) {
      print(report_text(outcome.report, pen_for(stderr)), stderr);
      return exit_status(outcome.report.status);
    }
    if (programs.empty()) {
      print(diagnostics_text(outcome.report.diagnostics, pen_for(stderr)), stderr);
    }
    for (const Dependency& file : outcome.files) {
      if (std::error_code ignored;
          std::filesystem::equivalent(file.file, options.output, ignored)) {
        throw Error(fmt::format("-o would replace {}, which is an input", options.output));
      }
    }
    programs.push_back(std::move(*outcome.program));
  }
  const std::string product = product_of(options.emit, programs, architectures);
  if (options.output.empty() || options.output == "-") {
    print(product);
  } else {
    write_file(options.output, product);
  }
  return 0;
}

}  // namespace kernelpad::cli

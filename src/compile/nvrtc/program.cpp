#include "compile/nvrtc/program.h"

#include <chrono>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nvrtc.h>

#include "support/text.h"

namespace kernelpad::compile {
namespace {

template <typename Function>
struct Named {
  Function* function;
  const char* name;
};

#define NAMED(name) (Named<decltype(name)>{KERNELPAD_NVRTC(nvrtc_, name), #name})

std::string without_terminator(std::string text) {
  text.erase(text.find_last_not_of('\0') + 1);
  return text;
}

// An nvrtcProgram, whose calls are all logged.
class LoggedProgram {
 public:
  LoggedProgram(const SharedLibrary& nvrtc, const Program& program, std::vector<LoggedCall>& calls)
      : nvrtc_(nvrtc), calls_(calls), destroy_(NAMED(nvrtcDestroyProgram)) {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const auto& [name, text] : program.headers) {
      names.push_back(name.c_str());
      texts.push_back(text.c_str());
    }
    const std::string shown =
        fmt::format("{}, {}", std::filesystem::path(program.name).filename().string(),
                    counted(names.size(), "header"));
    check(call(NAMED(nvrtcCreateProgram), shown, &handle_, program.text.c_str(),
               program.name.c_str(), names.size(), texts.data(), names.data()),
          "create a program");
  }
  ~LoggedProgram() { call(destroy_, "", &handle_); }
  LoggedProgram(const LoggedProgram&) = delete;
  LoggedProgram& operator=(const LoggedProgram&) = delete;

  void add_name(const std::string& expression) {
    check(call(NAMED(nvrtcAddNameExpression), expression, handle_, expression.c_str()),
          "take the name " + expression);
  }

  nvrtcResult compile(const std::vector<std::string>& options) {
    std::vector<const char*> pointers;
    pointers.reserve(options.size());
    for (const std::string& option : options) {
      pointers.push_back(option.c_str());
    }
    return call(NAMED(nvrtcCompileProgram), fmt::to_string(fmt::join(options, " ")), handle_,
                pointers.size(), pointers.data());
  }

  // Each is empty if the compile did not get as far.
  std::string log() {
    return without_terminator(fetch(NAMED(nvrtcGetProgramLogSize), NAMED(nvrtcGetProgramLog)));
  }
  std::string ptx() {
    return without_terminator(fetch(NAMED(nvrtcGetPTXSize), NAMED(nvrtcGetPTX)));
  }
  std::string cubin() { return fetch(NAMED(nvrtcGetCUBINSize), NAMED(nvrtcGetCUBIN)); }

  std::string symbol_of(const std::string& expression) {
    const char* symbol = nullptr;
    check(call(NAMED(nvrtcGetLoweredName), expression, handle_, expression.c_str(), &symbol),
          "find the symbol of " + expression);
    return symbol;
  }

  void check(nvrtcResult result, std::string_view action) const {
    if (result != NVRTC_SUCCESS) {
      throw Error(Status::compile_error,
                  fmt::format("NVRTC could not {}: {}", action, name_of_result_(result)));
    }
  }

 private:
  // `shown` stands for the arguments in the log.
  template <typename Function, typename... Arguments>
  nvrtcResult call(Named<Function> named, const std::string& shown, Arguments... arguments) {
    const auto start = std::chrono::steady_clock::now();
    const nvrtcResult result = named.function(arguments...);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    calls_.push_back({.function = named.name,
                      .arguments = shown,
                      .result = name_of_result_(result),
                      .ok = result == NVRTC_SUCCESS,
                      .ms = time.count()});
    return result;
  }

  std::string fetch(Named<decltype(nvrtcGetPTXSize)> get_size,
                    Named<decltype(nvrtcGetPTX)> get_bytes) {
    size_t size = 0;
    if (call(get_size, "", handle_, &size) != NVRTC_SUCCESS || size == 0) {
      return {};
    }
    std::string bytes(size, '\0');
    const nvrtcResult result = call(get_bytes, byte_size(size), handle_, bytes.data());
    return result == NVRTC_SUCCESS ? bytes : std::string();
  }

  const SharedLibrary& nvrtc_;
  std::vector<LoggedCall>& calls_;
  // Looked up beforehand, since the destructor must not throw.
  Named<decltype(nvrtcDestroyProgram)> destroy_;
  decltype(nvrtcGetErrorString)* name_of_result_ = KERNELPAD_NVRTC(nvrtc_, nvrtcGetErrorString);
  nvrtcProgram handle_ = nullptr;
};

}  // namespace

ProgramOutput run_nvrtc(const Toolkit& toolkit, const Program& program,
                        std::vector<LoggedCall>& calls) {
  LoggedProgram nvrtc(toolkit.nvrtc, program, calls);
  for (const std::string& expression : program.name_expressions) {
    nvrtc.add_name(expression);
  }
  const nvrtcResult result = nvrtc.compile(program.options);

  ProgramOutput output = {.log = nvrtc.log(), .ptx = nvrtc.ptx()};
  if (result != NVRTC_SUCCESS && !output.log.empty()) {
    output.outcome = result == NVRTC_ERROR_INVALID_OPTION ? Outcome::bad_option : Outcome::failed;
    return output;
  }
  nvrtc.check(result, "compile");
  output.outcome = Outcome::compiled;
  output.cubin = nvrtc.cubin();
  for (const std::string& expression : program.name_expressions) {
    output.symbols[expression] = nvrtc.symbol_of(expression);
  }
  return output;
}

}  // namespace kernelpad::compile

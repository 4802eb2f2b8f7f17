#include "device/cuda/loader.h"

#include <algorithm>
#include <charconv>

#include "device/cuda/printf_meter.h"
#include "support/text.h"

namespace kernelpad::cuda {
namespace {

struct Attempt {
  Result result;
  CUmodule module = nullptr;
  std::string log;
};

Attempt try_to_load(const Driver& driver, const std::string& code, uint32_t most_registers = 0) {
  Attempt attempt{.log = std::string(16 << 10, '\0')};
  std::vector options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::vector<void*> values = {attempt.log.data(), reinterpret_cast<void*>(attempt.log.size() - 1)};
  if (most_registers > 0) {
    options.push_back(CU_JIT_MAX_REGISTERS);
    values.push_back(reinterpret_cast<void*>(uintptr_t{most_registers}));
  }
  attempt.result = driver.load_module(&attempt.module, code.c_str(), options.size(), options.data(),
                                      values.data());
  attempt.log.resize(attempt.log.find('\0'));
  return attempt;
}

// A cubin in a format that is newer than the driver counts as invalid.
bool binary_does_not_fit(CUresult code) {
  return code == CUDA_ERROR_NO_BINARY_FOR_GPU || code == CUDA_ERROR_INVALID_IMAGE ||
         code == CUDA_ERROR_INVALID_SOURCE;
}

struct Complaint {
  int line = 0;
  std::string text;
};

// The log's lines are like "ptxas application ptx input, line 12; error   : Unknown symbol 'x'".
// The first is the cause, and the rest mostly follow from it.
Complaint first_complaint(std::string_view log) {
  constexpr std::string_view before_line = ", line ";
  std::string_view first = trimmed(log);
  first = first.substr(0, first.find('\n'));
  Complaint complaint;
  if (const size_t at = first.find(before_line); at != first.npos) {
    std::from_chars(first.begin() + at + before_line.size(), first.end(), complaint.line);
  }
  if (const size_t at = first.find(" : "); at != first.npos) {
    first.remove_prefix(at + 2);
  }
  complaint.text = trimmed(first);
  return complaint;
}

std::string targets(const image::Contents& binary) {
  std::vector<std::string> names;
  names.reserve(binary.cubins.size() + binary.ptx.size());
  for (const image::Code& code : binary.cubins) {
    names.push_back(fmt::format("sm_{}", code.architecture));
  }
  for (const image::Code& code : binary.ptx) {
    names.push_back(fmt::format("compute_{}", code.architecture));
  }
  return listed(names);
}

// Throws if the image is to blame for the failure.
void blame_image(const Context& context, const Image& image, const image::Contents& binary,
                 const Attempt& attempt) {
  const DeviceInfo& gpu = context.gpu.info;
  const CUresult code = attempt.result.code;
  const std::string name = image.name.substr(image.name.rfind('/') + 1);
  const Complaint complaint = first_complaint(attempt.log);
  const std::string cause =
      complaint.text.empty() ? context.driver.describe(attempt.result) : complaint.text;
  Location where{image.name};
  if (code == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
    throw Error(fmt::format("the PTX of {} is newer than the driver, which is for CUDA {}: {}; "
                            "update the driver, or compile with an older toolkit",
                            name, version_text(context.driver.version()), cause),
                where);
  }
  if (code == CUDA_ERROR_NO_BINARY_FOR_GPU && image.ptx.empty()) {
    throw Error(
        fmt::format("{} has code for {}, and no {}PTX, but {} is sm_{}; compile it for that", name,
                    targets(binary), binary.ptx.empty() ? "" : "other ", gpu.name,
                    gpu.architecture),
        where);
  }
  if (code != CUDA_ERROR_INVALID_PTX && !binary_does_not_fit(code) && complaint.text.empty()) {
    return;
  }
  std::string place = name;
  if (complaint.line > 0) {
    place = fmt::format("line {} of the PTX of {}", complaint.line, name);
    where.line = name.ends_with(".ptx") ? complaint.line : 0;
  }
  throw Error(fmt::format("the driver for {} (sm_{}) refuses {}: {}", gpu.name, gpu.architecture,
                          place, cause),
              where);
}

// What --maxrregcount said, which is in the cubin but not in the PTX; 0 if there was no limit.
uint32_t register_limit(const image::Contents& binary) {
  uint32_t limit = 0;
  for (const image::KernelSymbol& kernel : binary.kernels) {
    limit = std::max(limit, kernel.most_registers);
  }
  return limit < image::KernelSymbol{}.most_registers ? limit : 0;
}

// The forms in order of preference. Errors come from code as the user knows it, never the meter.
Attempt try_each_form(const Context& context, const Image& image, const Program& program) {
  const auto try_metered = [&] {
    return try_to_load(context.driver, with_printf_meter(image.ptx),
                       register_limit(program.binary));
  };
  const bool meters = program.prints && !image.ptx.empty();
  // PTX for an older architecture than the cubin's may have taken other #if branches.
  const bool meter_first =
      meters && image.ptx.find(fmt::format(".target sm_{}", context.gpu.info.architecture)) !=
                    std::string::npos;
  if (meter_first) {
    if (Attempt attempt = try_metered(); attempt.result.ok()) {
      return attempt;
    }
  }
  if (!image.binary.empty()) {
    Attempt attempt = try_to_load(context.driver, image.binary);
    if (image.ptx.empty() || !binary_does_not_fit(attempt.result.code)) {
      return attempt;
    }
  }
  if (meters && !meter_first) {
    if (Attempt attempt = try_metered(); attempt.result.ok()) {
      return attempt;
    }
  }
  return try_to_load(context.driver, image.ptx);
}

}  // namespace

Handle<CUmodule> load_image(Context& context, const Image& image, const Program& program) {
  const Attempt attempt = try_each_form(context, image, program);
  if (!attempt.result.ok()) {
    blame_image(context, image, program.binary, attempt);
  }
  context.check(attempt.result, "load {}", image.name);
  return {attempt.module, context.driver.unload_module};
}

}  // namespace kernelpad::cuda

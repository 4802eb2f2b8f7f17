#include "device/cuda/loader.h"

#include <array>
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

Attempt try_to_load(const Driver& driver, const std::string& code) {
  Attempt attempt{.log = std::string(16 << 10, '\0')};
  std::array options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::array<void*, 2> values = {attempt.log.data(),
                                 reinterpret_cast<void*>(attempt.log.size() - 1)};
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

// Errors come from the PTX as the user knows it, and never from the meter.
Attempt try_ptx(const Driver& driver, const Image& image) {
  if (calls_printf(image.ptx)) {
    if (Attempt attempt = try_to_load(driver, with_printf_meter(image.ptx)); attempt.result.ok()) {
      return attempt;
    }
  }
  return try_to_load(driver, image.ptx);
}

// PTX for an older architecture than the cubin's may have taken other #if branches.
bool prefers_ptx(const Image& image, int architecture) {
  return calls_printf(image.ptx) &&
         image.ptx.find(fmt::format(".target sm_{}", architecture)) != std::string::npos;
}

Attempt try_each_form(const Context& context, const Image& image) {
  const Driver& driver = context.driver;
  if (image.binary.empty()) {
    return try_ptx(driver, image);
  }
  if (prefers_ptx(image, context.gpu.info.architecture)) {
    if (Attempt attempt = try_to_load(driver, with_printf_meter(image.ptx)); attempt.result.ok()) {
      return attempt;
    }
  }
  const Attempt attempt = try_to_load(driver, image.binary);
  return binary_does_not_fit(attempt.result.code) && !image.ptx.empty() ? try_ptx(driver, image)
                                                                        : attempt;
}

}  // namespace

Handle<CUmodule> load_image(Context& context, const Image& image, const Program& program) {
  const Attempt attempt = try_each_form(context, image);
  if (!attempt.result.ok()) {
    blame_image(context, image, program.binary, attempt);
  }
  context.check(attempt.result, "load {}", image.name);
  return {attempt.module, context.driver.unload_module};
}

}  // namespace kernelpad::cuda

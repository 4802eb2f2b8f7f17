#include "device/cuda/faults.h"

#include <algorithm>
#include <charconv>
#include <tuple>
#include <vector>

#include <cuda.h>
#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad::cuda {
namespace {

// The driver prints one line for each thread:
//   FILE:LINE: FUNCTION: block: [0,0,0], thread: [5,0,0] Assertion `CONDITION` failed.
struct Assertion {
  std::string_view file;
  int line = 0;
  Dim3 block;
  Dim3 thread;
  std::string_view condition;

  auto order() const { return std::tie(block.z, block.y, block.x, thread.z, thread.y, thread.x); }
};

// Removes `prefix` and then a number from the front of `text`.
template <typename Number>
bool take_number(std::string_view& text, std::string_view prefix, Number& number) {
  if (!text.starts_with(prefix)) {
    return false;
  }
  const auto [end, error] = std::from_chars(text.begin() + prefix.size(), text.end(), number);
  text = {end, text.end()};
  return error == std::errc{};
}

bool take_index(std::string_view& text, std::string_view prefix, Dim3& index) {
  return take_number(text, prefix, index.x) && take_number(text, ",", index.y) &&
         take_number(text, ",", index.z);
}

// Both the file and the function may hold colons.
bool read_place(std::string_view text, Assertion& assertion) {
  for (size_t colon = text.find(':'); colon != text.npos; colon = text.find(':', colon + 1)) {
    std::string_view rest = text.substr(colon);
    if (take_number(rest, ":", assertion.line) && rest.starts_with(": ")) {
      assertion.file = text.substr(0, colon);
      return true;
    }
  }
  return false;
}

std::optional<Assertion> read_assertion(std::string_view line) {
  constexpr std::string_view before_block = ": block: [";
  constexpr std::string_view opening = "] Assertion `";
  Assertion assertion;
  std::string_view rest = line.substr(std::min(line.find(before_block), line.size()));
  if (!read_place(line, assertion) || !take_index(rest, before_block, assertion.block) ||
      !take_index(rest, "], thread: [", assertion.thread) || !rest.starts_with(opening)) {
    return std::nullopt;
  }
  rest.remove_prefix(opening.size());
  assertion.condition = rest.substr(0, rest.rfind("` failed."));
  return assertion;
}

std::string index_text(Dim3 index) {
  return fmt::format("({},{},{})", index.x, index.y, index.z);
}

// Threads print in any order, so the lowest one speaks for its line.
Finding explain_assertions(std::string_view printed) {
  std::vector<Assertion> all;
  for (const std::string_view line : split_lines(printed)) {
    if (const auto assertion = read_assertion(line)) {
      all.push_back(*assertion);
    }
  }
  if (all.empty()) {
    return {.kind = FindingKind::assert, .message = "a kernel fails an assertion"};
  }
  const Assertion& first = *std::ranges::min_element(all, {}, &Assertion::order);
  const uint64_t count = std::ranges::count_if(all, [&](const Assertion& each) {
    return each.line == first.line && each.file == first.file;
  });
  return {
      .kind = FindingKind::assert,
      .where = {std::string(first.file), first.line},
      .block = first.block,
      .thread = first.thread,
      .count = count,
      .message = fmt::format("thread {} of block {} fails the assertion `{}`",
                             index_text(first.thread), index_text(first.block), first.condition)};
}

Finding finding(FindingKind kind, const char* message) {
  return {.kind = kind, .message = message};
}

}  // namespace

std::optional<Finding> explain_fault(int code, std::string_view printed) {
  using enum FindingKind;
  switch (code) {
    case CUDA_ERROR_ASSERT:
      return explain_assertions(printed);
    case CUDA_ERROR_ILLEGAL_ADDRESS:
      return finding(out_of_bounds, "a kernel reads or writes outside its memory");
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
      return finding(out_of_bounds, "a kernel uses an address in the wrong memory space");
    case CUDA_ERROR_INVALID_PC:
      return finding(out_of_bounds, "a kernel jumps to an address that holds no code");
    case CUDA_ERROR_MISALIGNED_ADDRESS:
      return finding(misaligned,
                     "a kernel uses an address that is not a multiple of the access's size");
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
      return finding(stack_overflow, "a kernel overflows or damages its call stack");
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
      return finding(trap, "a kernel executes an illegal instruction");
    case CUDA_ERROR_LAUNCH_FAILED:
      return finding(trap,
                     "a kernel executes a trap, or meets an exception that the GPU does not name");
    default:
      return std::nullopt;
  }
}

}  // namespace kernelpad::cuda

#include "run/execution/harness.h"

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad {
namespace {

template <typename Value>
std::vector<std::byte> bytes_of(const Value& value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  return {bytes.begin(), bytes.end()};
}

// FNV-1a. Saved experiments depend on these values, which rules out std::hash.
uint64_t random_stream(uint64_t seed, const std::string& buffer) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char character : fmt::format("{} {} ", seed, buffer)) {
    hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001B3;
  }
  return hash;
}

int64_t ceil_div(int64_t left, int64_t right) {
  return (left + right - 1) / right;
}

}  // namespace

Harness::Harness(Device& device, const Plan& plan) : device_(device), plan_(plan) {
  if (!plan.harness.ptx.empty()) {
    module_ = device.load(plan.harness);
    ledger_ = device.allocate(sizeof(harness::Ledger), {"the results of a check"});
  }
}

harness::Job Harness::job_for(const PlannedBuffer& buffer) const {
  const std::vector<uint64_t>& shape = buffer.shape;
  return {.end = static_cast<int64_t>(buffer.count),
          .rows = static_cast<int64_t>(shape.size() > 1 ? shape[shape.size() - 2] : 1),
          .columns = static_cast<int64_t>(shape.back()),
          .seed = random_stream(plan_.seed, buffer.name)};
}

Launch Harness::launch_for(const HarnessCall& call, harness::Job job, const Locate& locate) const {
  // Enough blocks to balance the load, and few enough that their closing sums cost little.
  const int64_t blocks = int64_t{device_.info().multiprocessors} * 16;
  const int64_t count = job.end - job.begin;
  job.chunk = ceil_div(count, blocks * harness::block_threads) * harness::block_threads;
  job.ledger = ledger_->region().address;
  Launch launch = {.grid = {static_cast<uint32_t>(ceil_div(count, job.chunk))},
                   .block = {harness::block_threads},
                   .arguments = {bytes_of(job)}};
  for (const Input& input : call.inputs) {
    if (input.kind == Input::Kind::value) {
      launch.arguments.push_back(bytes_of(input.bits));
      continue;
    }
    harness::Span span = locate(input);
    if (span.address == 0) {
      span.address = job.ledger;  // something harmless to read
    }
    launch.arguments.push_back(bytes_of(span));
  }
  return launch;
}

void Harness::run(const HarnessCall& call, harness::Job job, const Locate& locate,
                  harness::Ledger& ledger) {
  const std::span<harness::Ledger> whole(&ledger, 1);
  try {
    device_.write(ledger_->region().address, std::as_bytes(whole));
    device_.launch(module_->kernel(call.symbol), launch_for(call, job, locate), nullptr);
    device_.read(std::as_writable_bytes(whole), ledger_->region().address);
  } catch (const Error& error) {
    const Status status = error.status() == Status::fault ? Status::invalid : error.status();
    throw Error(status, fmt::format("this expression cannot be evaluated: {}", error.what()),
                call.where);
  }
  const harness::Misread& misread = ledger.misread;
  if (misread.input == 0) {
    return;
  }
  const PlannedBuffer& buffer = plan_.buffers[call.inputs.at(misread.input - 1).buffer];
  if (misread.index < 0 || std::cmp_greater_equal(misread.index, buffer.count)) {
    throw Error(
        fmt::format("this expression reads {}, but {} has {}", misread_text(plan_, call, misread),
                    buffer.name, counted(buffer.count, "element")),
        call.where);
  }
}

std::string misread_text(const Plan& plan, const HarnessCall& call,
                         const harness::Misread& misread) {
  const Input& input = call.inputs.at(misread.input - 1);
  return fmt::format("{}{}[{}]", input.kind == Input::Kind::after ? "after." : "",
                     plan.buffers[input.buffer].name, misread.index);
}

}  // namespace kernelpad

#include "compile/nvrtc/precompiled_headers.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace kernelpad::compile {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_entries = 8;
constexpr uintmax_t most_bytes = uintmax_t{512} << 20;

// Address space, of which NVRTC touches only what it needs. Its default is too little for a source
// that includes several large headers.
constexpr size_t heap_bytes = size_t{1} << 30;

// False for an NVRTC older than 12.8, which cannot precompile.
bool prepare_heap(const SharedLibrary& nvrtc) {
  const auto get_size = nvrtc.find<int(size_t*)>("nvrtcGetPCHHeapSize");
  const auto set_size = nvrtc.find<int(size_t)>("nvrtcSetPCHHeapSize");
  if (get_size == nullptr || set_size == nullptr) {
    return false;
  }
  size_t size = 0;
  get_size(&size);
  // Setting it again would spoil the headers that exist.
  return size >= heap_bytes || set_size(heap_bytes) == 0;
}

bool complains_of_precompiling(const ProgramOutput& output) {
  return output.log.find("precompiled header") != std::string::npos ||
         output.log.find("PCH") != std::string::npos;
}

}  // namespace

std::optional<ProgramOutput> PrecompiledHeaders::compile(const Toolkit& toolkit, Program program,
                                                         const std::string& header,
                                                         std::vector<LoggedCall>& calls) {
  if (!prepare_heap(toolkit.nvrtc)) {
    return std::nullopt;
  }
  const std::string key = fmt::format("{}{}", program.options, program.headers.at(header));
  program.options.emplace_back("--pch-verbose=false");
  program.options.emplace_back("--pch-messages=false");
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  if (entry == entries_.end()) {
    return create(toolkit, std::move(program), header, key, calls);
  }
  entries_.splice(entries_.begin(), entries_, entry);
  if (entry->file.empty()) {
    return std::nullopt;
  }
  program.options.push_back("--use-pch=" + entry->file.string());
  ProgramOutput output = run_nvrtc(toolkit, program, calls);
  if (complains_of_precompiling(output)) {
    std::error_code error;
    fs::remove(entry->file, error);
    entries_.erase(entry);
    return std::nullopt;
  }
  return output;
}

std::optional<ProgramOutput> PrecompiledHeaders::create(const Toolkit& toolkit, Program program,
                                                        const std::string& header,
                                                        const std::string& key,
                                                        std::vector<LoggedCall>& calls) {
  const std::optional<fs::path> folder = folder_.path();
  if (!folder) {
    return std::nullopt;
  }
  const fs::path file = *folder / fmt::format("{}.pch", ++files_made_);
  program.options.push_back("--create-pch=" + file.string());
  ProgramOutput output = run_nvrtc(toolkit, program, calls);

  std::error_code error;
  const uintmax_t bytes = fs::file_size(file, error);
  // A message about the header itself must come with every compile, and on the user's own line.
  const bool usable =
      !error && !complains_of_precompiling(output) && output.log.find(header) == std::string::npos;
  if (usable) {
    entries_.push_front({key, file, bytes});
  } else {
    fs::remove(file, error);
    entries_.push_front({key});
  }
  evict();
  return usable ? std::optional(std::move(output)) : std::nullopt;
}

void PrecompiledHeaders::evict() {
  uintmax_t bytes = 0;
  for (const Entry& entry : entries_) {
    bytes += entry.bytes;
  }
  while (entries_.size() > most_entries || (bytes > most_bytes && entries_.size() > 1)) {
    std::error_code error;
    fs::remove(entries_.back().file, error);
    bytes -= entries_.back().bytes;
    entries_.pop_back();
  }
}

}  // namespace kernelpad::compile

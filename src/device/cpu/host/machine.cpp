#include "device/cpu/host/machine.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <vector>

#include <cpuid.h>
#include <sched.h>
#include <unistd.h>

#include "device/cpu/options.h"
#include "support/text.h"

namespace kernelpad::cpu {
namespace {

// The number after the word `key`, or the file's first word if `key` is empty.
std::optional<uint64_t> number_in(const std::filesystem::path& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

// The files in which one version of control groups keeps its account of memory.
struct Account {
  std::string_view controller;
  const char* root;
  const char* limit;
  const char* usage;
  const char* reclaimable;
};

constexpr Account accounts[] = {
    {"::/", "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"},
    {":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_inactive_file"},
};

struct Group {
  const Account* account;
  std::filesystem::path folder;
  uint64_t limit;
};

// The process's groups and those above them, where they set a limit below the machine's.
std::vector<Group> limiting_groups(uint64_t machine_bytes) {
  std::vector<Group> groups;
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    for (const Account& account : accounts) {
      const size_t at = line.find(account.controller);
      if (at == std::string::npos) {
        continue;
      }
      for (std::filesystem::path path = line.substr(at + account.controller.size());;
           path = path.parent_path()) {
        const uint64_t limit = number_in(account.root / path / account.limit).value_or(UINT64_MAX);
        if (limit < machine_bytes) {
          groups.push_back({&account, account.root / path, limit});
        }
        if (!path.has_relative_path()) {
          break;
        }
      }
    }
  }
  return groups;
}

uint64_t physical_memory() {
  return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

}  // namespace

InstructionSet best_instruction_set() {
  if (__builtin_cpu_supports("x86-64-v4")) {
    return InstructionSet::avx512;
  }
  return __builtin_cpu_supports("x86-64-v3") ? InstructionSet::avx2 : InstructionSet::baseline;
}

std::string processor_name() {
  constexpr unsigned first_name_leaf = 0x80000002;
  std::array<unsigned, 13> words = {};
  for (unsigned part = 0; part < 3; ++part) {
    unsigned* four = &words[4 * part];
    __get_cpuid(first_name_leaf + part, four, four + 1, four + 2, four + 3);
  }
  return std::string(trimmed(reinterpret_cast<const char*>(words.data())));
}

unsigned core_count() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

uint64_t total_memory() {
  uint64_t total = physical_memory();
  for (const Group& group : limiting_groups(total)) {
    total = std::min(total, group.limit);
  }
  return total;
}

uint64_t available_memory() {
  const uint64_t physical = physical_memory();
  uint64_t available = number_in("/proc/meminfo", "MemAvailable:").value_or(physical / 1024) * 1024;
  for (const Group& group : limiting_groups(physical)) {
    const uint64_t used = number_in(group.folder / group.account->usage).value_or(0);
    const uint64_t room =
        group.limit +
        number_in(group.folder / "memory.stat", group.account->reclaimable).value_or(0);
    available = std::min(available, room - std::min(room, used));
  }
  return available;
}

uint64_t resident_memory() {
  return number_in("/proc/self/status", "RssAnon:").value_or(0) * 1024;
}

}  // namespace kernelpad::cpu

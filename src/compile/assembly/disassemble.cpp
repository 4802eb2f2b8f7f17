#include "compile/assembly/disassemble.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <sys/mman.h>

#include "compile/nvrtc/toolkit.h"
#include "support/descriptor.h"
#include "support/process.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

// A toolkit's own if there is one, or else the bare name, for PATH to find.
std::string find_disassembler() {
  for (const std::filesystem::path& root : toolkit_roots()) {
    // A root may be the toolkit's targets/x86_64-linux.
    for (const char* program : {"bin/nvdisasm", "../../bin/nvdisasm"}) {
      std::error_code error;
      if (std::filesystem::is_regular_file(root / program, error)) {
        return root / program;
      }
    }
  }
  return "nvdisasm";
}

ProcessOutput run_disassembler(const std::string& file) {
  try {
    return run_process({find_disassembler(), "--print-code", "--print-line-info-inline",
                        "--print-line-info-ptx", file});
  } catch (const Error& error) {
    throw Error(
        fmt::format("SASS needs the CUDA toolkit's nvdisasm ({}); install conda-forge's "
                    "cuda-nvdisasm, or put its folder on PATH",
                    error.what()));
  }
}

int leading_number(std::string_view text, int base) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

// Reads nvdisasm's output, in which a place holds for all instructions up to the next.
class SassReader {
 public:
  void read(std::string_view line) {
    constexpr std::string_view place_label = "//## File \"";
    if (line.starts_with(place_label)) {
      read_place(line.substr(place_label.size()));
    } else if (line.starts_with("/*")) {
      read_instruction(line);
    } else if (line.starts_with(".section")) {
      end_section();
    } else if (line.ends_with(':') && !line.starts_with(".text.")) {
      read_label(line);
    }
  }

  // In the order of the PTX, which ptxas does not keep.
  std::vector<CodeLine> finish() {
    end_section();
    std::vector<CodeLine> all;
    for (auto& [ptx_line, lines] : sections_) {
      for (CodeLine& line : lines) {
        if (starts_function(line) && !all.empty()) {
          all.emplace_back();
        }
        all.push_back(std::move(line));
      }
    }
    return all;
  }

 private:
  void end_section() {
    drop_padding();
    const auto first = std::ranges::find(lines_, 0, &CodeLine::offset);
    const int ptx_line = first != lines_.end() ? first->ptx_line : 0;
    sections_.emplace(ptx_line, std::exchange(lines_, {}));
  }

  // `name", line 3`. If " inlined at" follows, the next line has that place too.
  void read_place(std::string_view text) {
    constexpr std::string_view line_label = "\", line ";
    const size_t end = text.find(line_label);
    if (end == text.npos) {
      return;
    }
    const Location place = {std::string(text.substr(0, end)),
                            leading_number(text.substr(end + line_label.size()), 10)};
    if (place.file.starts_with(".nv_debug_ptx_txt")) {
      next_.ptx_line = place.line;
      return;
    }
    if (!in_chain_) {
      next_.sources.clear();
    }
    next_.sources.push_back(place);
    in_chain_ = true;
  }

  // `/*00f0*/  @!P0 EXIT ;`
  void read_instruction(std::string_view line) {
    const std::string_view rest = line.substr(line.find("*/") + 2);
    next_.offset = leading_number(line.substr(2), 16);
    next_.text = trimmed(rest.substr(0, rest.rfind(';')));
    lines_.push_back(next_);
    in_chain_ = false;
  }

  void read_label(std::string_view line) {
    const CodeLine label = {std::string(line)};
    if (starts_function(label)) {
      next_ = {};
    }
    lines_.push_back(label);
  }

  // A kernel ends in a branch to itself, then NOPs and a label, none of which ever runs.
  void drop_padding() {
    while (!lines_.empty() && (lines_.back().text == "NOP" || is_local_label(lines_.back()))) {
      lines_.pop_back();
    }
    if (lines_.size() < 2 || !is_local_label(lines_.end()[-2])) {
      return;
    }
    const std::string& label = lines_.end()[-2].text;
    if (lines_.back().text == fmt::format("BRA `({})", label.substr(0, label.size() - 1))) {
      lines_.resize(lines_.size() - 2);
    }
  }

  static bool is_local_label(const CodeLine& line) { return line.text.starts_with(".L"); }

  std::multimap<int, std::vector<CodeLine>> sections_;  // by their first line of PTX
  std::vector<CodeLine> lines_;  // of the open section: a kernel and the functions that it calls
  CodeLine next_;
  bool in_chain_ = false;  // no instruction has come since the last source
};

}  // namespace

std::vector<CodeLine> disassemble(const std::string& cubin) {
  // nvdisasm wants a file. This one leaves nothing behind, however the process ends.
  const Descriptor file(memfd_create("cubin", MFD_CLOEXEC));
  if (!file || write(file.get(), cubin.data(), cubin.size()) != std::ssize(cubin)) {
    throw Error("there is no memory for a copy of the cubin");
  }
  const ProcessOutput output =
      run_disassembler(fmt::format("/proc/{}/fd/{}", getpid(), file.get()));
  if (output.status != 0) {
    throw Error(fmt::format("cannot disassemble the cubin: {}", trimmed(output.error)));
  }
  SassReader reader;
  for (const std::string_view line : split_lines(output.output)) {
    reader.read(trimmed(line));
  }
  return reader.finish();
}

bool starts_function(const CodeLine& line) {
  return line.offset < 0 && line.text.ends_with(':') && !line.text.starts_with('.');
}

}  // namespace kernelpad::compile

#include "compile/diagnostics.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "compile/debug/ptx_outline.h"
#include "compile/nvrtc/log.h"
#include "compile/requests.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

// The file in which NVRTC says that it read the name expressions.
constexpr std::string_view name_expression_file = "__nv_name_map";

// ptxas names functions by their symbols, and counts bytes in hexadecimal.
std::string readable(std::string_view message) {
  std::string result;
  while (!message.empty()) {
    const size_t length =
        std::ranges::find_if_not(message, is_identifier_character) - message.begin();
    const std::string word(message.substr(0, std::max<size_t>(length, 1)));
    uint64_t number = 0;
    const bool is_hexadecimal =
        word.starts_with("0x") &&
        std::from_chars(word.data() + 2, word.data() + word.size(), number, 16).ec == std::errc();
    result += is_hexadecimal ? grouped(number) : demangled_name(word);
    message.remove_prefix(word.size());
  }
  return result;
}

class Explainer {
 public:
  Explainer(const ProgramOutput& output, const Unit& unit, const CompileJob& job,
            const Toolkit& toolkit)
      : output_(output), unit_(unit), job_(job), toolkit_(toolkit) {}

  Explanation run() {
    for (LogEntry& entry : parse_log(output_.log)) {
      if (entry.at_end) {
        entry.diagnostic.where = unit_.end;
      }
      if (entry.from_ptxas) {
        add_ptxas(entry.diagnostic);
      } else if (!follow_wrapper(entry.diagnostic) && !blame_request(entry.diagnostic)) {
        restore_paths(entry.diagnostic.message);
        add(entry);
      }
    }
    return std::move(result_);
  }

 private:
  bool is_users(const Location& where) const { return is_users_file(where.file, toolkit_); }

  void restore_paths(std::string& message) const {
    for (const auto& [name, path] : unit_.paths) {
      if (const size_t at = message.find(name + '"'); at != std::string::npos) {
        message.replace(at, name.size(), path);
      }
    }
  }

  bool follow_wrapper(const Diagnostic& diagnostic) {
    const auto wrapper = unit_.wrappers.find(diagnostic.where.file);
    if (wrapper == unit_.wrappers.end() || diagnostic.severity == Severity::error) {
      return false;
    }
    const bool entering = diagnostic.message.find("enter") != std::string::npos;
    open_include_ = entering ? wrapper->second : Location();
    return true;
  }

  // The instance that the log says it could not read.
  std::string failed_instance() const {
    const std::string log = without_spaces(output_.log);
    const auto position = [&](const std::string& instance) {
      return std::min(log.find(fmt::format("was:\"{}\"", without_spaces(instance))),
                      log.find(fmt::format("nv_mangled_name{}\n", without_spaces(instance))));
    };
    return *std::ranges::min_element(job_.instances, {}, position);
  }

  bool blame_request(const Diagnostic& diagnostic) {
    std::optional<BadRequest> request;
    if (diagnostic.where.file == name_expression_file && !job_.instances.empty()) {
      request = {failed_instance(), diagnostic.message, false};
    }
    for (size_t index = 0; index < job_.types.size(); ++index) {
      if (diagnostic.where.file == type_probe_header(index)) {
        request = {job_.types[index], diagnostic.message, true};
      }
    }
    if (request && diagnostic.severity == Severity::error && !result_.bad_request) {
      result_.bad_request = request;
    }
    return request.has_value();
  }

  void add(const LogEntry& entry) {
    const Diagnostic& original = entry.diagnostic;
    std::vector<Location> callers = entry.instantiated_from;
    std::erase_if(callers, [&](const Location& caller) { return !is_users(caller); });
    if (is_users(original.where)) {
      result_.diagnostics.push_back(original);
    } else if (original.severity != Severity::error && !original.where.file.empty()) {
      return;  // the user can do nothing about it
    } else if (callers.empty()) {
      add_moved(original, open_include_.file.empty() ? Location{job_.file} : open_include_);
    } else {
      add_moved(original, callers.front());
      callers.erase(callers.begin());
    }
    for (const Location& caller : callers) {
      result_.diagnostics.push_back({Severity::note, caller, "instantiated from here"});
    }
  }

  void add_moved(const Diagnostic& original, const Location& where) {
    const auto is_the_same = [&](const Diagnostic& earlier) {
      return earlier.where == where && earlier.message == original.message;
    };
    if (std::ranges::any_of(result_.diagnostics, is_the_same)) {
      return;
    }
    result_.diagnostics.push_back({original.severity, where, original.message});
    if (toolkit_.holds(original.where.file)) {
      result_.diagnostics.push_back(
          {Severity::note, original.where, "the error arose here, in the toolkit's header"});
    }
  }

  void add_ptxas(Diagnostic diagnostic) {
    if (diagnostic.message.starts_with("Ptx assembly aborted")) {
      return;
    }
    if (!outline_) {
      outline_.emplace(output_.ptx);
    }
    std::vector<Location> places;
    for (const auto& [symbol, entry] : outline_->entries()) {
      if (diagnostic.message.find("'" + symbol + "'") != std::string::npos) {
        places = outline_->sources_of(entry);
      }
    }
    if (diagnostic.where.line != 0) {
      places = outline_->sources_of(diagnostic.where.line);
    }
    const auto place = std::ranges::find_if(places, [&](const auto& one) { return is_users(one); });
    diagnostic.where = place == places.end() ? Location{job_.file} : *place;
    diagnostic.message = readable(diagnostic.message);
    result_.diagnostics.push_back(std::move(diagnostic));
  }

  const ProgramOutput& output_;
  const Unit& unit_;
  const CompileJob& job_;
  const Toolkit& toolkit_;
  std::optional<PtxOutline> outline_;
  Location open_include_;  // the user's #include whose toolkit header is being read
  Explanation result_;
};

}  // namespace

Explanation explain(const ProgramOutput& output, const Unit& unit, const CompileJob& job,
                    const Toolkit& toolkit) {
  return Explainer(output, unit, job, toolkit).run();
}

}  // namespace kernelpad::compile

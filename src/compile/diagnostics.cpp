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
    entries_ = parse_log(output_.log);
    for (size_t at = 0; at < entries_.size(); ++at) {
      LogEntry& entry = entries_[at];
      if (entry.from_ptxas) {
        add_ptxas(entry.diagnostic);
      } else if (!follow_wrapper(entry.diagnostic) && !blame_request(entry.diagnostic)) {
        // An error at the end of the text has no place, but its note has the open brace.
        if (entry.diagnostic.where.file.empty() && at + 1 < entries_.size() &&
            entries_[at + 1].diagnostic.message.starts_with("to match")) {
          entry.diagnostic.where = entries_[at + 1].diagnostic.where;
        }
        add(entry);
      }
    }
    return std::move(result_);
  }

 private:
  bool is_users(const Location& where) const { return is_users_file(where.file, toolkit_); }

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
    } else if (!add_foreign(original, callers)) {
      return;
    }
    for (const Location& caller : callers) {
      result_.diagnostics.push_back({Severity::note, caller, "instantiated from here"});
    }
  }

  // Puts a message that is not in the user's files on the first of `callers`, which it removes.
  // Returns false for one that the user can do nothing about, and leaves it out.
  bool add_foreign(const Diagnostic& original, std::vector<Location>& callers) {
    const bool in_toolkit = std::ranges::any_of(toolkit_.include_folders, [&](const auto& folder) {
      return original.where.file.starts_with(folder);
    });
    Diagnostic moved = original;
    if (!callers.empty()) {
      moved.where = callers.front();
      callers.erase(callers.begin());
    } else if (original.severity == Severity::error || original.where.file.empty()) {
      moved.where = open_include_.file.empty() ? Location{job_.file} : open_include_;
    } else {
      return false;
    }
    result_.diagnostics.push_back(moved);
    if (in_toolkit) {
      result_.diagnostics.push_back({Severity::note, original.where,
                                     "the compiler found this here, in the toolkit's header"});
    }
    return true;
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
  std::vector<LogEntry> entries_;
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

#include "run/planning/planner.h"

#include <algorithm>

#include <fmt/format.h>

#include "run/layout.h"
#include "run/planning/buffers.h"
#include "run/planning/launches.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// On one line, and short.
std::string excerpt(const Node& value) {
  switch (value.kind) {
    case Node::Kind::list:
    case Node::Kind::table:
      return "the listed values";
    case Node::Kind::real:
      return fmt::format("{}", value.real);
    default:
      break;
  }
  constexpr size_t longest = 60;
  const std::string whole = macro_text(value);
  std::string text;
  for (const std::string_view line : split_lines(trimmed(whole))) {
    text.append(text.empty() ? "" : " ").append(trimmed(line));
  }
  return text.size() > longest ? fmt::format("{:.{}}…", text, longest - 1) : text;
}

std::string description_of(const CheckSpec& check) {
  const std::string& buffer = check.buffer.string;
  switch (check.kind) {
    case CheckKind::equals:
      return fmt::format("{} equals {}", buffer, excerpt(check.value));
    case CheckKind::holds:
      return fmt::format("{} satisfies {}", buffer, excerpt(check.value));
    case CheckKind::against_reference:
      return buffer + " equals the reference's";
    case CheckKind::against_cpu:
      return buffer + " equals the CPU device's";
    default:
      return fmt::format("printf shows {:?}", check.value.string);
  }
}

class Planner {
 public:
  Planner(const Experiment& experiment, const Scope& scope, const std::vector<SourceFacts>& sources)
      : experiment_(experiment),
        scope_(scope),
        sources_(sources),
        generator_(scope, experiment.defines, plan_.buffers) {}

  Draft draft() {
    if (experiment_.launches.empty()) {
      throw Error("the experiment has no [[launch]]", {experiment_.file});
    }
    plan_.seed = experiment_.seed;
    add_buffers();
    for (const SourceFacts& source : sources_) {
      plan_.modules.push_back({.variables = variable_symbols(plan_.buffers, source)});
    }
    for (const LaunchSpec& launch : experiment_.launches) {
      plan_.launches.push_back(plan_launch(launch, scope_, sources_, plan_.buffers));
    }
    add_references();
    for (const CheckSpec& check : experiment_.checks) {
      plan_.checks.push_back(plan_check(check));
    }
    HarnessSource harness = generator_.source();
    return {std::move(plan_), std::move(harness)};
  }

 private:
  void add_buffers() {
    for (const BufferSpec& spec : experiment_.buffers) {
      plan_.buffers.push_back(plan_buffer(spec, scope_, sources_[0]));
    }
    for (size_t index = 0; index < plan_.buffers.size(); ++index) {
      const std::optional<Node>& init = experiment_.buffers[index].init;
      PlannedBuffer& buffer = plan_.buffers[index];
      if (init && init->kind == Node::Kind::string) {
        buffer.fill = generator_.fill(buffer, *init);
      } else if (init) {
        buffer.literal = literal(buffer, *init);
      }
    }
    plan_.fill_order = fill_order(plan_.buffers);
  }

  void add_references() {
    for (const LaunchSpec& launch : experiment_.references) {
      plan_.references.push_back(
          plan_launch(launch, scope_, sources_, plan_.buffers, &reference_types_));
    }
    for (const auto& [index, type] : reference_types_) {
      PlannedBuffer& buffer = plan_.buffers[index];
      if (!same_layout(type, buffer.type)) {
        buffer.reference_type = type;
        buffer.convert = generator_.convert(buffer);
      }
    }
  }

  PlannedCheck plan_check(const CheckSpec& spec) {
    PlannedCheck check = {.kind = spec.kind,
                          .description = description_of(spec),
                          .where = {spec.value.where.file, spec.value.where.line},
                          .hint = spec.hint,
                          .rtol = spec.rtol,
                          .atol = spec.atol};
    if (spec.kind == CheckKind::printf) {
      check.text = spec.value.string;
      return check;
    }
    check.buffer = checked_buffer(spec.buffer);
    const PlannedBuffer& buffer = plan_.buffers[check.buffer];
    if (spec.kind == CheckKind::against_reference) {
      if (plan_.references.empty()) {
        throw Error("a check is against the reference, but there is no [[reference]]", check.where);
      }
      if (!reference_types_.contains(check.buffer) && !buffer.is_variable) {
        throw Error(fmt::format("no [[reference]] takes {}, so it gives nothing to compare with",
                                buffer.name),
                    check.where);
      }
      check.call = generator_.check_stored(buffer, buffer.reference_type, check.where);
    } else if (spec.kind == CheckKind::against_cpu) {
      check.call = generator_.check_stored(buffer, std::nullopt, check.where);
    } else if (spec.value.kind == Node::Kind::string) {
      if (spec.kind == CheckKind::equals &&
          trimmed(spec.value.string) == "after." + buffer.name + "[i]") {
        throw Error(fmt::format("this compares {} with itself", buffer.name), check.where);
      }
      check.call = generator_.check(buffer, spec.value, spec.kind == CheckKind::holds);
    } else {
      check.literal = literal(buffer, spec.value);
      check.call = generator_.check_stored(buffer, std::nullopt, check.where);
    }
    return check;
  }

  size_t checked_buffer(const Node& name) const {
    if (const auto index = find_buffer(plan_.buffers, name.string)) {
      return *index;
    }
    std::vector<std::string> names;
    std::ranges::transform(plan_.buffers, std::back_inserter(names), &PlannedBuffer::name);
    throw Error(fmt::format("there is no buffer '{}' to check{}", name.string,
                            names.empty() ? "" : "; the buffers are " + listed(names)),
                name.where);
  }

  std::vector<std::byte> literal(const PlannedBuffer& buffer, const Node& value) const {
    return Packer(scope_, plan_.buffers)
        .contents(buffer, value, fmt::format("'{}' of {}", value.key, buffer.name));
  }

  const Experiment& experiment_;
  const Scope& scope_;
  const std::vector<SourceFacts>& sources_;
  Plan plan_;
  ReferenceTypes reference_types_;
  HarnessGenerator generator_;
};

}  // namespace

Draft draft_plan(const Experiment& experiment, const Scope& scope,
                 const std::vector<SourceFacts>& sources) {
  return Planner(experiment, scope, sources).draft();
}

}  // namespace kernelpad

#include "report/json.h"

#include <cmath>

#include <nlohmann/json.hpp>

namespace kernelpad {
namespace {

using Json = nlohmann::ordered_json;

// Many readers hold every number as a double, so what a double cannot carry goes as a string.
Json json_of(const Scalar& scalar) {
  return std::visit(
      [&]<typename Number>(Number number) -> Json {
        if constexpr (std::is_integral_v<Number>) {
          constexpr int64_t limit = int64_t{1} << 53;
          const bool exact = std::cmp_less_equal(number, limit) && !std::cmp_less(number, -limit);
          return exact ? Json(number) : Json(to_string(scalar));
        } else {
          // Through its text, so that 0.1f reads 0.1.
          return std::isfinite(number) ? Json(std::strtod(to_string(scalar).c_str(), nullptr))
                                       : Json(to_string(scalar));
        }
      },
      scalar);
}

Json json_of(const Dim3& size) {
  return {size.x, size.y, size.z};
}

template <typename Value>
Json json_of(const std::optional<Value>& value) {
  return value ? json_of(*value) : Json();
}

Json unless_empty(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json unless_zero(int number) {
  return number == 0 ? Json() : Json(number);
}

Json json_of(const Diagnostic& diagnostic) {
  return {{"severity", to_string(diagnostic.severity)},
          {"file", unless_empty(diagnostic.where.file)},
          {"line", unless_zero(diagnostic.where.line)},
          {"column", unless_zero(diagnostic.where.column)},
          {"message", diagnostic.message}};
}

Json json_of(const LaunchReport& launch) {
  return {{"kernel", launch.kernel},
          {"grid", json_of(launch.grid)},
          {"block", json_of(launch.block)},
          {"count", launch.count},
          {"ms", launch.ms}};
}

Json json_of(const Mismatch& mismatch) {
  return {{"index", mismatch.index},
          {"field", unless_empty(mismatch.field)},
          {"got", json_of(mismatch.got)},
          {"expected", json_of(mismatch.expected)},
          {"unwritten", mismatch.unwritten}};
}

Json json_of(const Finding& finding) {
  return {{"kind", to_string(finding.kind)},
          {"file", unless_empty(finding.where.file)},
          {"line", unless_zero(finding.where.line)},
          {"other_line", unless_zero(finding.other_line)},
          {"block", json_of(finding.block)},
          {"thread", json_of(finding.thread)},
          {"buffer", unless_empty(finding.buffer)},
          {"index", json_of(finding.index)},
          {"count", finding.count},
          {"message", finding.message}};
}

Json json_of(const CheckReport& check);

template <typename Item>
Json list_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) {
    list.push_back(json_of(item));
  }
  return list;
}

Json json_of(const CheckReport& check) {
  return {{"buffer", unless_empty(check.buffer)},
          {"description", check.description},
          {"passed", check.passed},
          {"elements", check.elements},
          {"mismatches", check.mismatches},
          {"unwritten", check.unwritten},
          {"first", list_of(check.first)},
          {"message", unless_empty(check.message)},
          {"notes", check.notes}};
}

}  // namespace

std::string to_json(const Report& report) {
  const Json device = {{"kind", to_string(report.device_kind)}, {"name", report.device_name}};
  const Json json = {{"status", to_string(report.status)},
                     {"message", report.message},
                     {"device", report.device_name.empty() ? Json() : device},
                     {"sanitized", "off"},
                     {"diagnostics", list_of(report.diagnostics)},
                     {"launches", list_of(report.launches)},
                     {"checks", list_of(report.checks)},
                     {"findings", list_of(report.findings)},
                     {"printf", report.printf},
                     {"printf_truncated", report.printf_truncated},
                     {"cases", Json::array()},
                     {"elapsed_ms", report.elapsed_ms}};
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kernelpad

#include "report/suite.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "report/terminal.h"

namespace kernelpad {
namespace {

size_t count_of(const std::vector<TestResult>& results, TestVerdict verdict) {
  return std::ranges::count(results, verdict, &TestResult::verdict);
}

std::string valid_utf8(const std::string& text) {
  using nlohmann::json;
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

// XML 1.0 has no way to write most control characters, or U+FFFE and U+FFFF.
std::string xml_text(const std::string& text) {
  const std::string valid = valid_utf8(text);
  std::string escaped;
  for (const char character : valid) {
    if (std::string_view("&<>\"\t\r").find(character) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(character));
    } else if (static_cast<unsigned char>(character) < ' ' && character != '\n') {
      escaped += "\uFFFD";
    } else {
      escaped += character;
    }
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) {
      escaped.back() = '\xBD';
    }
  }
  return escaped;
}

std::string junit_case(const TestResult& result) {
  std::string xml = fmt::format(R"(  <testcase classname="kernelpad" name="{}" time="{:.3f}">)",
                                xml_text(result.name), result.report.elapsed_ms / 1000);
  if (result.verdict == TestVerdict::skipped) {
    xml += fmt::format(R"(<skipped message="{}"/>)", xml_text(result.message));
  } else if (result.verdict == TestVerdict::failed) {
    xml += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                       to_string(result.report.status), xml_text(result.message),
                       xml_text(report_text(result.report, {})));
  }
  return xml + "</testcase>\n";
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string csv_text(const std::string& text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char character : valid_utf8(text)) {
    cell.append(character == '"' ? 2 : 1, character);
  }
  return cell + '"';
}

}  // namespace

TestResult judge_test(std::string name, Report report, const std::string& expect) {
  const std::string wanted = expect.empty() ? "passed" : expect;
  const bool met = to_string(report.status) == wanted ||
                   std::ranges::any_of(report.findings, [&](const Finding& finding) {
                     return to_string(finding.kind) == wanted;
                   });
  std::string message = report.message;
  if (!expect.empty()) {
    message = met ? fmt::format("{}, as expected", expect)
                  : fmt::format("expected {}, but got {}: {}", expect, to_string(report.status),
                                report.message);
  }
  return {std::move(name), met ? TestVerdict::passed : TestVerdict::failed, std::move(message),
          std::move(report)};
}

std::string summary_line(const std::vector<TestResult>& results) {
  const size_t skipped = count_of(results, TestVerdict::skipped);
  return fmt::format("{} passed, {} failed{}", count_of(results, TestVerdict::passed),
                     count_of(results, TestVerdict::failed),
                     skipped > 0 ? fmt::format(", {} skipped", skipped) : "");
}

std::string to_junit(const std::vector<TestResult>& results) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuite name=\"kernelpad\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n",
      results.size(), count_of(results, TestVerdict::failed),
      count_of(results, TestVerdict::skipped));
  for (const TestResult& result : results) {
    xml += junit_case(result);
  }
  return xml + "</testsuite>\n";
}

std::string to_csv(const std::vector<TestResult>& results) {
  constexpr std::array verdicts = {"passed", "failed", "skipped"};
  std::string csv = "experiment,result,status,device,seconds,message\r\n";
  for (const TestResult& result : results) {
    const bool ran = result.verdict != TestVerdict::skipped;
    csv +=
        fmt::format("{},{},{},{},{:.3f},{}\r\n", csv_text(result.name),
                    verdicts.at(static_cast<size_t>(result.verdict)),
                    ran ? to_string(result.report.status) : "", csv_text(result.report.device_name),
                    result.report.elapsed_ms / 1000, csv_text(result.message));
  }
  return csv;
}

}  // namespace kernelpad

#pragma once

#include <string>
#include <vector>

#include "report/report.h"

// The results of `kernelpad test`.
namespace kernelpad {

enum class TestVerdict { passed, failed, skipped };

struct TestResult {
  std::string name;
  TestVerdict verdict = TestVerdict::failed;
  std::string message;
  Report report;
};

// `expect` is the experiment's: a status or a finding kind, or empty for `passed`.
TestResult judge_test(std::string name, Report report, const std::string& expect);

// "3 passed, 1 failed", and ", 2 skipped" if any were.
std::string summary_line(const std::vector<TestResult>& results);

std::string to_junit(const std::vector<TestResult>& results);
std::string to_csv(const std::vector<TestResult>& results);

}  // namespace kernelpad

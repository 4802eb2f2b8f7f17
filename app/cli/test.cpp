#include <algorithm>
#include <atomic>
#include <future>

#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "engine/engine.h"
#include "report/json.h"
#include "report/suite.h"
#include "support/text.h"

namespace kernelpad::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> experiments_under(const std::string& path) {
  if (std::error_code ignored; !fs::is_directory(path, ignored)) {
    read_file(path);  // to say why not
    return {path};
  }
  std::vector<std::string> files;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      if (entry.path().extension() == ".toml" && !entry.is_directory()) {
        files.push_back(entry.path().lexically_normal());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot list {}: {}", path, error.code().message()));
  }
  if (files.empty()) {
    throw Error(fmt::format("there is no experiment (.toml) under {}", path));
  }
  std::ranges::sort(files);
  return files;
}

std::vector<Request> requests_for(const TestOptions& options) {
  const std::vector<std::string> own_source = {""};
  std::vector<Request> requests;
  for (const std::string& path : options.paths) {
    for (const std::string& file : experiments_under(path)) {
      for (const std::string& source : options.sources.empty() ? own_source : options.sources) {
        requests.push_back(options.request);
        requests.back().goal = Goal::test;
        requests.back().file = file;
        requests.back().overrides.source = source;
      }
    }
  }
  return requests;
}

TestResult run_test(Engine& engine, const Request& request, const std::stop_token& stop) {
  const std::string& source = request.overrides.source;
  const std::string name = request.file + (source.empty() ? "" : " with " + source);
  Outcome outcome = engine.process(request, stop);
  if (outcome.skipped) {
    return {name, TestVerdict::skipped, outcome.report.message, outcome.report};
  }
  return judge_test(name, std::move(outcome.report), outcome.expect);
}

std::string result_text(const TestResult& result, Pen pen) {
  if (result.verdict == TestVerdict::skipped) {
    return pen(Ink::dim, fmt::format("- {}  skipped: {}", result.name, result.message)) + "\n";
  }
  const Report& report = result.report;
  if (result.verdict == TestVerdict::passed) {
    const std::string detail = fmt::format("{}  ({}, {})", result.message, report.device_name,
                                           duration(report.elapsed_ms));
    return fmt::format("{} {}  {}\n", pen(Ink::good, "✓"), result.name, pen(Ink::dim, detail));
  }
  return fmt::format("{} {}  {}: {}\n", pen(Ink::bad, "✗"), result.name, title(report.status),
                     result.message);
}

}  // namespace

int test(const TestOptions& options) {
  const Interrupt interrupt;
  const std::vector<Request> requests = requests_for(options);
  std::vector<std::promise<TestResult>> promises(requests.size());
  std::vector<std::future<TestResult>> futures;
  std::ranges::transform(promises, std::back_inserter(futures),
                         &std::promise<TestResult>::get_future);

  std::atomic<size_t> next = 0;
  const auto work = [&] {
    Engine engine(Lifetime::many_requests);
    for (size_t index = next++; index < requests.size(); index = next++) {
      promises[index].set_value(run_test(engine, requests[index], interrupt.token()));
    }
  };
  std::vector<std::jthread> runners;
  while (runners.size() < std::min<size_t>(options.jobs, requests.size())) {
    runners.emplace_back(work);
  }

  std::vector<TestResult> results;
  for (std::future<TestResult>& future : futures) {
    {
      ProgressBar bar;
      bar.update({Stage::launching, results.size(), requests.size()});
      results.push_back(future.get());
    }
    if (interrupt.token().stop_requested()) {
      throw Error(Status::stopped, "the tests were stopped before their end");
    }
    const TestResult& result = results.back();
    print(options.json ? to_json(result.report) + "\n" : result_text(result, pen_for(stdout)));
  }
  print(summary_line(results) + "\n", options.json ? stderr : stdout);
  if (!options.junit.empty()) {
    write_file(options.junit, to_junit(results));
  }
  if (!options.csv.empty()) {
    write_file(options.csv, to_csv(results));
  }
  const auto failed = std::ranges::find(results, TestVerdict::failed, &TestResult::verdict);
  if (failed == results.end()) {
    return 0;
  }
  return failed->report.status == Status::no_device ? exit_status(Status::no_device) : 1;
}

}  // namespace kernelpad::cli

#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/process.h"
#include "testing/scratch.h"

// Runs the real `kernelpad` program.
namespace kernelpad {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;

std::string kernelpad_program();
std::string examples_folder();

class Cli : public testing::Test {
 protected:
  Cli();

  ProcessOutput kernelpad(const Words& arguments) const;

  Scratch scratch;
  Words environment;
};

// For tests that hold on every device: "cpu", "standin" (the GPU back end over the stand-in
// driver), and "gpu", which is skipped where there is none.
class OnDevice : public Cli, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override;

  std::string device() const { return GetParam() == "cpu" ? "cpu" : "gpu"; }

  // Writes k.cu and k.toml, which gets its `source` line here, and returns the experiment's path.
  std::string write(const std::string& source, const std::string& experiment) const;

  Json run_file(const std::string& file, const Words& options = {}) const;
  Json run(const std::string& source, const std::string& experiment,
           const Words& options = {}) const;

  // Runs `statement` for each i below n = 1000. The kernel gets a buffer y of `type`, whose table
  // `keys` adds to. `check` is the rest of y's [[check]], and may go on to other tables.
  Json run_each(const std::string& type, const std::string& keys, const std::string& statement,
                const std::string& check, const std::string& declarations = "") const;
};

#define KERNELPAD_ON_EVERY_DEVICE(Suite)                                      \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu", "standin", "gpu"), \
                           [](const auto& test) { return test.param; })

MATCHER_P(has_status, status, "") {
  return arg.at("status") == status;
}

MATCHER_P2(ends_as, status, words, "") {
  return arg.at("status") == status &&
         arg.at("message").template get<std::string>().find(words) != std::string::npos;
}

}  // namespace kernelpad

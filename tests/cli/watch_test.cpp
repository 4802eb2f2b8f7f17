#include <array>
#include <csignal>
#include <functional>
#include <optional>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>

#include "cli/cli.h"
#include "support/descriptor.h"
#include "support/error.h"
#include "support/files.h"

namespace kernelpad {
namespace {

namespace fs = std::filesystem;

constexpr const char* experiment =
    "timeout = 0\nbuffers.y = { type = 'int', shape = 1, init = 0 }\n"
    "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nargs = ['y']\n"
    "[[check]]\nbuffer = 'y'\nequals = 1";

std::string kernel(const std::string& body) {
  return "#include <cuda_fp16.h>\n#include \"value.h\"\n"
         "__global__ void k(volatile int* y) { " +
         body + "; }\n";
}

// The preprocessor would need hours for this.
std::string endless_compile() {
  std::string text = "#define M0(x) x\n";
  for (int level = 1; level <= 40; ++level) {
    text += fmt::format("#define M{0}(x) M{1}(M{1}(x))\n", level, level - 1);
  }
  return text + kernel("*y = M40(1)");
}

bool eventually(const std::function<bool()>& condition) {
  for (int turn = 0; turn < 6000 && !condition(); ++turn) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return condition();
}

// Empty once the process has ended.
std::string process_file(pid_t id, const char* name) {
  try {
    return read_file(fmt::format("/proc/{}/{}", id, name));
  } catch (const Error&) {
    return "";
  }
}

int processor_ticks(pid_t id) {
  constexpr int fields_before_user_time = 13;
  std::istringstream fields(process_file(id, "stat"));
  std::string skipped;
  for (int field = 0; field < fields_before_user_time; ++field) {
    fields >> skipped;
  }
  int ticks = 0;
  fields >> ticks;
  return ticks;
}

class Watch : public OnDevice {
 protected:
  void start(const std::string& source) {
    scratch.write("value.h", "#define VALUE 1");
    std::array<int, 2> ends = {};
    ASSERT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    reports = Descriptor(ends[0]);
    const Descriptor writer(ends[1]);
    client.emplace(Words{kernelpad_program(), "run", write(source, experiment), "--watch", "--json",
                         "--device", device()},
                   Streams{.output = writer.get()}, environment);
  }

  Json next_report() const {
    std::string line;
    for (char character = 0; read(reports.get(), &character, 1) == 1 && character != '\n';) {
      line += character;
    }
    return Json::parse(line);
  }

  Json save(const std::string& name, const std::string& text) const {
    scratch.write(name, text);
    return next_report();
  }

  // This test's workers, known by their environment, whoever their parent is by now.
  std::vector<pid_t> workers(const std::string& kind) const {
    std::vector<pid_t> found;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
      const auto id = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
      if (process_file(id, "cmdline").find(std::string("worker") + '\0' + kind) !=
              std::string::npos &&
          process_file(id, "environ").find(environment[0]) != std::string::npos) {
        found.push_back(id);
      }
    }
    return found;
  }

  // Waits until a worker has spent a second more of processor time, and so is in mid-job.
  void wait_until_busy(const std::string& kind) const {
    const auto ticks = [&] {
      int sum = 0;
      for (const pid_t id : workers(kind)) {
        sum += processor_ticks(id);
      }
      return sum;
    };
    const int64_t goal = ticks() + sysconf(_SC_CLK_TCK);
    ASSERT_TRUE(eventually([&] { return ticks() >= goal; }));
  }

  void kill_workers(const std::string& kind) const {
    for (const pid_t id : workers(kind)) {
      kill(id, SIGKILL);
    }
  }

  void expect_clean_end(int signal) {
    kill(client->id(), signal);
    client->wait();
    EXPECT_TRUE(eventually([&] { return workers("").empty(); }));
  }

  Descriptor reports;
  std::optional<Process> client;
};
KERNELPAD_ON_EVERY_DEVICE(Watch);

TEST_P(Watch, EachSaveGivesOneFreshReport) {
  start(kernel("*y = VALUE"));
  EXPECT_THAT(next_report(), has_status("passed"));
  EXPECT_THAT(save("value.h", "#define VALUE 2"), has_status("failed"));
  EXPECT_THAT(save("k.cu", kernel("*y = VALUE - 1")), has_status("passed"));
  EXPECT_THAT(save("k.cu", kernel("*y = VALUE -")), has_status("compile_error"));
  EXPECT_THAT(save("k.cu", "#include \"later.h\"\n" + kernel("*y = LATER")),
              has_status("compile_error"));
  EXPECT_THAT(save("later.h", "#define LATER 1"), has_status("passed"));
  EXPECT_THAT(save("k.toml", "source = "), has_status("invalid"));
  EXPECT_THAT(save("k.toml", std::string("source = 'k.cu'\n") + experiment), has_status("passed"));
  expect_clean_end(SIGINT);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch.path())) {
    EXPECT_NE(entry.path().extension(), ".pch");
  }
}

TEST_P(Watch, EveryRunStartsFromTheSameState) {
  start("__device__ int runs;\n" + kernel("*y += ++runs"));
  EXPECT_THAT(next_report(), has_status("passed"));
  EXPECT_THAT(save("value.h", "#define VALUE 1"), has_status("passed"));
}

TEST_P(Watch, AFaultCostsOneRun) {
  start(kernel("y[1 << 28] = 1"));
  EXPECT_THAT(next_report(), has_status("fault"));
  EXPECT_THAT(save("k.cu", kernel("*y = 1")), has_status("passed"));
}

TEST_P(Watch, ASaveEndsAnEndlessRun) {
  start(kernel("while (*y == 0) {}"));
  wait_until_busy("device");
  EXPECT_THAT(save("k.cu", kernel("*y = 1")), has_status("passed"));
}

TEST_P(Watch, AKilledDeviceProcessCostsOneRun) {
  start(kernel("while (*y == 0) {}"));
  wait_until_busy("device");
  kill_workers("device");
  EXPECT_THAT(next_report(), ends_as("fault", "the device process was killed"));
  EXPECT_THAT(save("k.cu", kernel("*y = 1")), has_status("passed"));
  expect_clean_end(SIGINT);
}

TEST_P(Watch, AKilledCompilerCostsOneRun) {
  start(endless_compile());
  wait_until_busy("compiler");
  kill_workers("compiler");
  EXPECT_THAT(next_report(), ends_as("compile_error", "the compiler process was killed"));
  EXPECT_THAT(save("k.cu", kernel("*y = 1")), has_status("passed"));
  expect_clean_end(SIGINT);
}

TEST_P(Watch, WorkersKilledWhileIdleCostNothing) {
  start(kernel("*y = 1"));
  EXPECT_THAT(next_report(), has_status("passed"));
  kill_workers("");
  ASSERT_TRUE(eventually([&] { return workers("").empty(); }));
  EXPECT_THAT(save("k.cu", kernel("*y = VALUE")), has_status("passed"));
}

TEST_P(Watch, NoBusyWorkerOutlivesAKilledClient) {
  start(kernel("while (*y == 0) {}"));
  wait_until_busy("device");
  expect_clean_end(SIGKILL);
  start(endless_compile());
  wait_until_busy("compiler");
  expect_clean_end(SIGKILL);
}

TEST_P(Watch, AHeaderMayAppearInANewFolder) {
  start("#include \"new/deep/later.h\"\n" + kernel("*y = LATER"));
  EXPECT_THAT(next_report(), has_status("compile_error"));
  EXPECT_THAT(save("new/deep/later.h", "#define LATER 1"), has_status("passed"));
}

}  // namespace
}  // namespace kernelpad

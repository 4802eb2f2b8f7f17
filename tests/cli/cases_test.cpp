#include "cli/cli.h"
#include "support/files.h"
#include "support/text.h"

namespace kernelpad {
namespace {

using Cases = OnDevice;
KERNELPAD_ON_EVERY_DEVICE(Cases);

// Each experiment in tests/cases has a line "# expect: CONDITION", in jq, about its report.
TEST_P(Cases, MeetTheirConditions) {
  constexpr std::string_view mark = "# expect: ";
  int count = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(KERNELPAD_SOURCE_DIR "/tests/cases")) {
    const std::string text = read_file(entry.path());
    for (const std::string_view line : split_lines(text)) {
      if (!line.starts_with(mark)) {
        continue;
      }
      const Json report = run_file(entry.path());
      const std::string file = scratch.write("report.json", report.dump());
      EXPECT_EQ(run_process({"jq", "-e", std::string(line.substr(mark.size())), file}).status, 0)
          << entry.path() << ": " << report["message"];
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace kernelpad

#include <gmock/gmock.h>

#include "model/form/log_rows.h"
#include "model/form/output_text.h"
#include "support/error.h"

namespace kernelpad::gui {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Kind = Piece::Kind;

OutputIndex indexed(std::string_view text, std::string_view filter = {}) {
  OutputIndex index(text);
  index.set_filter(filter);
  while (!index.complete()) {
    index.advance();
  }
  return index;
}

TEST(OutputIndex, CountsLinesWithOrWithoutALastLineEnd) {
  EXPECT_EQ(indexed("").rows(), 0);
  EXPECT_EQ(indexed("a\n\n").rows(), 2);
  EXPECT_EQ(copied_rows(indexed("a\r\nb"), 0, 2), "a\nb\n");
}

TEST(OutputIndex, FindsEveryMatchAcrossItsSlices) {
  std::string text;
  for (int line = 0; line < 100'000; ++line) {
    text += "Needle " + std::to_string(line) + " needle\n";
  }
  OutputIndex partial(text);
  partial.advance();
  EXPECT_LT(partial.lines(), 10'000);
  EXPECT_EQ(indexed(text, "nEEDLE").rows(), 100'000);
  EXPECT_EQ(indexed(text, "7 needle").rows(), 10'000);
  EXPECT_EQ(indexed(text, " 99999 ").line_of(0), 99'999);
  EXPECT_EQ(indexed(text, "thread").rows(), 0);
}

TEST(OutputText, EscapesWhatIsNotTextAndMarksMatches) {
  using namespace std::string_view_literals;
  const OutputIndex index = indexed("é\tAb\0\x1B\xC0\x80\xED\xA0\x80\xE2\x82"sv, "ab");
  const std::string escapes = R"(\x00\x1B\xC0\x80\xED\xA0\x80\xE2\x82)";
  EXPECT_THAT(row_pieces(index, 0), ElementsAre(Piece{"é       "}, Piece{"Ab", Kind::plain, true},
                                                Piece{escapes, Kind::escape}));
  EXPECT_EQ(copied_rows(index, 0, 1), "é\tAb" + escapes + "\n");
}

TEST(OutputText, ALongLineShowsItsMatchAndIsCopiedWhole) {
  const std::string line = std::string(50'000, 'a') + "here" + std::string(50'000, 'b');
  const OutputIndex index = indexed(line, "here");
  const std::vector<Piece> pieces = row_pieces(index, 0);
  ASSERT_EQ(pieces.size(), 5);
  EXPECT_EQ(pieces[0].text, "49,960 bytes … ");
  EXPECT_EQ(pieces[2], (Piece{"here", Kind::plain, true}));
  EXPECT_EQ(pieces[4].text, " … 49,044 more bytes");
  EXPECT_EQ(copied_rows(index, 0, 1), line + '\n');
}

TEST(OutputText, MoreThanAClipboardTakesIsRefused) {
  const std::string line(size_t{1} << 24, 'a');
  EXPECT_THROW(copied_rows(indexed(line), 0, 1), Error);
}

TEST(LogRows, GroupCallsByStepWithTotals) {
  const std::vector<LoggedCall> calls = {
      {"Compile a.cu", "nvrtcCompileProgram", "--one-long-option --another-long-option", "OK", true,
       40},
      {"Launch", "cuLaunchKernel", "a", "OK", true, 2, 100},
      {"Launch", "cuCtxSynchronize", "", "CUDA_ERROR_ILLEGAL_ADDRESS", false, 3}};
  const std::string text = log_text(log_rows(calls, {70, true}));
  EXPECT_THAT(text, ContainsRegex("^Compile a.cu +1 call +40[.0]* ms\nNVRTC turns"));
  EXPECT_THAT(text, ContainsRegex("--one-long-option +OK +40[.0]* ms\n +--another-long-option\n"));
  EXPECT_THAT(text, ContainsRegex("\nLaunch +failed +5[.0]* ms\n"));
  EXPECT_THAT(text, ContainsRegex("ms\n +→ CUDA_ERROR_ILLEGAL_ADDRESS\n"));
  EXPECT_THAT(text, HasSubstr("cuLaunchKernel ×100"));
  EXPECT_THAT(log_text(log_rows(calls, {0, false})), Not(HasSubstr("cuLaunchKernel")));
}

TEST(LogRows, BreakAPathAfterASlashAndCountNoCachedCall) {
  const std::vector<LoggedCall> calls = {{"Compile a.cu", "nvrtcCompileProgram",
                                          "--include-path=/opt/toolkit/include", "cached", true, 0,
                                          0}};
  const std::string text = log_text(log_rows(calls, {72, true}));
  EXPECT_THAT(text, ContainsRegex("^Compile a.cu +0 calls"));
  EXPECT_THAT(text, ContainsRegex("--include-path=/opt/ +cached[^\n]*\n +toolkit/include\n"));
}

}  // namespace
}  // namespace kernelpad::gui

#include <cmath>

#include <gmock/gmock.h>

#include "model/buffers/camera.h"
#include "model/buffers/labels.h"
#include "model/buffers/series.h"
#include "model/buffers/shape.h"

namespace kernelpad::gui::buffers {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double huge = (1 << 29) + 2;
constexpr Camera::Room room = {{400, 300}, 8, 96};

const Type real = {.kind = TypeKind::floating, .name = "float", .bytes = 4};
const Type real3 = {.kind = TypeKind::record,
                    .bytes = 12,
                    .fields = {{"x", 0, real}, {"y", 4, real}, {"z", 8, real}}};

TEST(BufferCamera, ZoomKeepsWhatIsUnderTheMouse) {
  Camera camera;
  camera.arrange({huge, 0}, room);
  const double before = camera.x().position(333);
  for (int notch = 0; notch < 60; ++notch) {
    camera.zoom(1.5, {333, 0});
  }
  EXPECT_EQ(camera.x().scale, room.largest_scale);
  EXPECT_NEAR(camera.x().position(333), before, 0.01);
}

TEST(BufferCamera, PansByOnePixelAtTheEndOfAHugeBufferAndNoFurther) {
  Camera camera;
  camera.arrange({huge, 0}, room);
  camera.centre_on({huge - 0.5, 0}, 8);
  camera.pan({-1000, 0});
  EXPECT_NEAR(camera.x().pixel(huge), 392, 0.001);
  camera.pan({1, 0});
  EXPECT_NEAR(camera.x().pixel(huge), 393, 0.001);
}

TEST(BufferCamera, OnlyAFittedViewFollowsTheSizeOfTheBuffer) {
  Camera camera;
  camera.arrange({100, 10}, room);
  camera.arrange({200, 100}, room);
  EXPECT_NEAR(camera.x().pixel(200), 392, 0.001);

  camera.zoom(4, {200, 150});
  const Axis zoomed = camera.x();
  camera.arrange({300, 100}, room);
  EXPECT_EQ(camera.x().first, zoomed.first);
  EXPECT_EQ(camera.x().scale, zoomed.scale);
  camera.zoom(0.01, {});
  EXPECT_TRUE(camera.fitted());
}

TEST(BufferCamera, AThinBufferIsWideEnoughToSee) {
  Camera camera;
  camera.arrange({4, 1 << 20}, room);
  EXPECT_GT(camera.x().pixel(4) - camera.x().pixel(0), 50);
}

std::vector<std::string> labels(const ValueTicks& ruler) {
  std::vector<std::string> words(ruler.ticks.size());
  std::ranges::transform(ruler.ticks, words.begin(), &ValueTicks::Tick::label);
  return words;
}

TEST(BufferTicks, OfCloseValuesCountFromABase) {
  const ValueTicks ruler = value_ticks(374'719'543, 374'719'549, 2, 6);
  EXPECT_EQ(ruler.base, "374719544");
  EXPECT_THAT(labels(ruler), ElementsAre("+0", "+2", "+4"));
  EXPECT_EQ(short_number(374'719'543, 6), "3.75e8");
}

TEST(BufferTicks, AreRound) {
  EXPECT_THAT(labels(value_ticks(-3, 11, 4, 6)), ElementsAre("0", "5", "10"));
  EXPECT_THAT(labels(value_ticks(1, 1, 0, 6)), ElementsAre());
  EXPECT_THAT(index_ticks({.extent = 100, .pixels = 80, .scale = 1, .first = 10}, 20),
              ElementsAre(32, 64));
}

TEST(BufferShape, PicksTheFirstView) {
  EXPECT_EQ(first_view({"x", real, {10}}), ViewKind::table);
  EXPECT_EQ(first_view({"x", real, {1000}}), ViewKind::plot);
  EXPECT_EQ(first_view({"x", real, {100, 100}}), ViewKind::heat_map);
  EXPECT_EQ(first_view({"x", real, {100, 2}}), ViewKind::table);
  EXPECT_EQ(first_view({"x", real, {100, 100, 3}}), ViewKind::image);
  EXPECT_EQ(first_view({"x", real3, {100, 100}}), ViewKind::image);
  EXPECT_EQ(first_view({"x", real3, {1000}}), ViewKind::table);
}

TEST(BufferShape, AFlatBufferTakesAnyRowWidth) {
  const BufferInfo flat = {"x", real, {1000}};
  EXPECT_EQ(grid_for(flat, ViewKind::heat_map, 0).columns, 32);
  EXPECT_EQ(grid_for(flat, ViewKind::table, 0).columns, 1);
  EXPECT_EQ(grid_for(flat, ViewKind::heat_map, 300).rows(), 4);
  EXPECT_EQ(grid_for(flat, ViewKind::heat_map, 5000).columns, 1000);
}

TEST(BufferShape, ListsNestedMembers) {
  const Type pair = {.kind = TypeKind::array, .bytes = 24, .count = 2, .target = {real3}};
  const std::vector<Member> members =
      members_of({.kind = TypeKind::record, .fields = {{"mass", 0, real}, {"ends", 4, pair}}});
  ASSERT_EQ(members.size(), 7);
  EXPECT_EQ(members[5].path, ".ends[1].y");
  EXPECT_EQ(members[5].offset, 20);
}

TEST(BufferShape, ReadsAndNamesIndices) {
  const BufferInfo cube = {"c", real, {2, 3, 4}};
  EXPECT_EQ(parse_index(cube, " 1, 2,3"), 23);
  EXPECT_EQ(element_name(cube, parse_index(cube, "17")), "c[1, 1, 1]");
  for (const auto& [text, message] : {std::pair{"24", "24 is past the last index, 23"},
                                      {"0, 3, 0", "3 is past the last index, 2"},
                                      {"1, 2", "one flat index, or 3"},
                                      {"", "one flat index, or 3"},
                                      {"-1", "'-1' is not an index"}}) {
    EXPECT_THAT([&] { parse_index(cube, text); }, ThrowsMessage<Error>(HasSubstr(message)));
  }
}

TEST(BufferBars, FewWholeNumbersGetABarEach) {
  Histogram histogram = {{10, 13, 11}, std::vector<uint64_t>(64), std::vector<uint64_t>(64)};
  histogram.counts[0] = 5;
  histogram.counts[42] = 7;  // 12
  histogram.counts[63] = 1;
  histogram.wrong_counts[63] = 1;
  const Bars bars = bars_of(histogram, true);
  EXPECT_THAT(bars.counts, ElementsAre(5, 0, 7, 1));
  EXPECT_THAT(merge_bars(bars, 1).counts, ElementsAre(5, 8));
  EXPECT_THAT(merge_bars(bars, 1).wrong_counts, ElementsAre(0, 1));
  EXPECT_EQ(bars_of(histogram, false).counts.size(), 64);
}

TEST(BufferRange, SpansEveryDouble) {
  EXPECT_DOUBLE_EQ((ValueRange{-1e308, 1e308}.share(5e307)), 0.75);
}

}  // namespace
}  // namespace kernelpad::gui::buffers

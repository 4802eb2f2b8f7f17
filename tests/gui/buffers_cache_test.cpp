#include <cmath>

#include <gmock/gmock.h>

#include "model/buffers/search.h"
#include "model/buffers/series.h"
#include "model/buffers/tiles.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr uint64_t huge = (1 << 29) + 2;
constexpr Camera::Room room = {{400, 300}, 8, 96};
constexpr uint64_t budget = 16 << 20;

// A device with a buffer in which each element holds its own index, and a view of it.
class BufferTiles : public testing::Test {
 protected:
  void open(const std::vector<uint64_t>& shape, ViewKind kind) {
    buffer = {"x", {.kind = TypeKind::floating, .name = "double", .bytes = 8}, shape};
    layer = {{"x"}, grid_for(buffer, kind, 0), {0}};
    camera.arrange({static_cast<double>(layer.grid.columns),
                    kind == ViewKind::plot ? 0 : static_cast<double>(layer.grid.rows())},
                   room);
    cache.begin_run(cache.revision() + 1, {buffer});
  }

  // Takes the answers to the last frame's queries. Returns whether this one has any.
  bool frame(const std::function<void()>& draw) {
    std::vector<BufferAnswer> answers;
    for (const BufferQuery& query : std::exchange(asked, {})) {
      answers.push_back({query.id, problem, cells_for(std::get<CellsQuery>(query.what))});
    }
    cache.begin_frame(std::move(answers));
    draw();
    lookups = cache.take_lookups();
    asked = cache.end_frame();
    queries += asked.size();
    return !asked.empty();
  }

  bool draw() {
    const Axis rows = camera.y().extent > 0 ? camera.y() : Axis{.extent = 1};
    return frame([&] { mosaic = cover(cache, layer, camera.x(), rows, 1); });
  }

  void draw_until_idle() {
    while (draw()) {
    }
  }

  std::optional<uint64_t> run(Search search) {
    while (frame([&] { search.advance(cache, layer); })) {
    }
    return search.found();
  }

  size_t marked_cells() const {
    size_t count = 0;
    for (const Piece& piece : mosaic.pieces) {
      for (size_t cell = 0; cell < piece.channel(0).size(); ++cell) {
        count += piece.marks(cell) & mark::wrong;
      }
    }
    return count;
  }

  BufferInfo buffer;
  std::vector<uint64_t> wrong;
  std::string problem;
  BufferCache cache{budget};
  Layer layer;
  Camera camera;
  Mosaic mosaic;
  BufferCache::Lookups lookups;
  std::vector<BufferQuery> asked;
  size_t queries = 0;

 private:
  // A cell's value is that of its first element.
  Cells cells_for(const CellsQuery& query) const {
    Cells answer;
    for (uint64_t cell = 0; cell < uint64_t{query.width} * query.height; ++cell) {
      const uint64_t column = query.first_column + cell % query.width * query.columns_per_cell;
      const uint64_t row = query.first_row + cell / query.width * query.rows_per_cell;
      const uint64_t index = row * query.row_length + column;
      const bool inside = column < query.row_length && index < layer.grid.elements;
      const double value = inside ? static_cast<double>(index) : NAN;
      answer.cells.push_back({value, value, value});
      answer.marks.push_back(inside ? 0 : mark::outside);
    }
    for (const uint64_t index : wrong) {
      const uint64_t column =
          (index % query.row_length - query.first_column) / query.columns_per_cell;
      const uint64_t row = (index / query.row_length - query.first_row) / query.rows_per_cell;
      if (column < query.width && row < query.height) {
        answer.marks[row * query.width + column] |= mark::wrong;
      }
    }
    return answer;
  }
};

TEST_F(BufferTiles, OneWrongElementShowsInTheFittedMapOfAHugeBuffer) {
  wrong = {huge - 1};
  open({huge}, ViewKind::heat_map);
  draw_until_idle();
  EXPECT_EQ(marked_cells(), 1);
  EXPECT_LT(queries, 10);
  EXPECT_FALSE(lookups.missing);
}

TEST_F(BufferTiles, OneWrongElementIsSeveralPixelsWideInAPlot) {
  wrong = {123'456'789};
  open({huge}, ViewKind::plot);
  draw_until_idle();
  const std::vector<PlotColumn> columns = plot_columns(mosaic, camera.x(), 3);
  EXPECT_EQ(std::ranges::count(columns, mark::wrong, &PlotColumn::marks), 7);
  EXPECT_EQ(columns[static_cast<size_t>(camera.x().pixel(123'456'789))].marks, mark::wrong);
}

TEST_F(BufferTiles, APlotJoinsElementsThatAreFarApart) {
  open({4}, ViewKind::plot);
  draw_until_idle();
  const std::vector<PlotColumn> columns = plot_columns(mosaic, camera.x(), 3);
  EXPECT_NEAR(columns[static_cast<size_t>(camera.x().pixel(2))].line.least, 1.5, 0.02);
  EXPECT_TRUE(columns.back().values.empty());
}

TEST_F(BufferTiles, ACoarseTileStandsInUntilAFineOneArrives) {
  open({4096, 4096}, ViewKind::heat_map);
  draw_until_idle();
  camera.zoom(64, {200, 150});
  draw();
  ASSERT_FALSE(mosaic.pieces.empty());
  EXPECT_TRUE(std::ranges::none_of(mosaic.pieces, &Piece::exact));
  EXPECT_TRUE(lookups.missing);
  draw_until_idle();
  EXPECT_TRUE(std::ranges::all_of(mosaic.pieces, &Piece::exact));
}

TEST_F(BufferTiles, MemoryStaysWithinItsBudget) {
  open({huge}, ViewKind::heat_map);
  camera.centre_on({}, 1);
  for (int step = 0; step < 12; ++step) {
    camera.pan({-400, 0});
    draw_until_idle();
    EXPECT_LE(cache.bytes(), budget);
  }
  EXPECT_GT(queries * 128 * 128 * sizeof(Cell), 2 * budget);
}

TEST_F(BufferTiles, NothingIsAskedWhileQueriesAreOut) {
  open({100, 100}, ViewKind::heat_map);
  ASSERT_TRUE(draw());
  asked.clear();
  EXPECT_FALSE(draw());
}

TEST_F(BufferTiles, TheLastPictureStaysAsOlderUntilTheNextRunAnswers) {
  wrong = {5};
  open({100, 100}, ViewKind::heat_map);
  draw_until_idle();
  wrong.clear();
  cache.begin_run(2, {buffer});
  draw();
  EXPECT_EQ(marked_cells(), 1);
  EXPECT_TRUE(lookups.older);
  draw_until_idle();
  EXPECT_EQ(marked_cells(), 0);
  EXPECT_FALSE(lookups.older);
}

TEST_F(BufferTiles, ALateAnswerDoesNotPassForTheNextRuns) {
  open({100, 100}, ViewKind::heat_map);
  draw();
  cache.begin_run(2, {buffer});
  draw();
  EXPECT_TRUE(mosaic.pieces.empty());
}

TEST_F(BufferTiles, APictureOfAnotherTypeIsDropped) {
  open({100, 100}, ViewKind::heat_map);
  draw_until_idle();
  buffer.type.name = "long";
  cache.begin_run(2, {buffer});
  draw();
  EXPECT_TRUE(mosaic.pieces.empty());
}

TEST_F(BufferTiles, ARefusalIsToldAndNotAskedAgain) {
  problem = "the buffers are gone";
  open({100, 100}, ViewKind::heat_map);
  draw_until_idle();
  EXPECT_EQ(lookups.problem, problem);
  EXPECT_EQ(queries, 1);
}

TEST_F(BufferTiles, InterleavedChannelsAreNeverMixed) {
  wrong = {3 * 1000 + 2};
  open({700, 900, 3}, ViewKind::image);
  draw_until_idle();
  const Piece& piece = mosaic.pieces.front();
  ASSERT_EQ(piece.tile.x.level, 2);
  for (size_t channel = 0; channel < color_channels; ++channel) {
    EXPECT_EQ(piece.channel(channel)[1].least, 4 * 3 + channel);
    EXPECT_EQ(piece.channel(channel)[1].most, 7 * 3 + channel);
  }
  EXPECT_EQ(marked_cells(), 1);
}

TEST_F(BufferTiles, ASearchFindsTheNextMarkAndWrapsRound) {
  wrong = {7, 300'000'001, 300'000'002};
  open({huge}, ViewKind::plot);
  EXPECT_EQ(run(Search::next(huge, 8, mark::wrong)), 300'000'001);
  EXPECT_EQ(run(Search::next(huge, 300'000'003, mark::wrong)), 7);
  EXPECT_EQ(run(Search::next(huge, huge, mark::wrong)), 7);
  EXPECT_EQ(run(Search::next(huge, 8, mark::unwritten)), std::nullopt);
}

TEST_F(BufferTiles, ASearchFindsTheMarkNearAClick) {
  wrong = {4096 * 10 + 10, 4096 * 900 + 800};
  open({4096, 4096}, ViewKind::heat_map);
  EXPECT_EQ(run(Search::near(4096, {0, 1024}, {0, 1024}, {700, 700}, mark::wrong)), wrong[1]);
}

}  // namespace
}  // namespace kernelpad::gui::buffers

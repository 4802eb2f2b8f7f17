#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compile/signature.h"
#include "report/report.h"

// A run's buffers stay on the device, and a client asks for the part that it shows. An answer takes
// time in proportion to the elements that it covers.
namespace kernelpad {

struct BufferInfo {
  std::string name;
  Type type;
  std::vector<uint64_t> shape;
  bool is_output = false;
};

// What is amiss with an element, or with any element of a cell.
namespace mark {
constexpr uint8_t wrong = 1;       // it failed a check; never set before the launches
constexpr uint8_t unwritten = 2;   // it holds poison, and has no value
constexpr uint8_t not_finite = 4;  // the scalar is NaN or infinite
constexpr uint8_t outside = 8;     // the cell covers no element
}  // namespace mark

// Summarises one scalar of each element over a grid of cells. The buffer counts as rows of
// `row_length` elements, of which the last may be short; for a plot, make it one row.
struct CellsQuery {
  uint64_t offset = 0;  // of the scalar, in bytes from the start of its element
  uint64_t row_length = 1;
  uint64_t first_row = 0;
  uint64_t first_column = 0;
  uint64_t rows_per_cell = 1;
  uint64_t columns_per_cell = 1;
  uint32_t width = 1;  // in cells, of which there may be 2^20 in all
  uint32_t height = 1;
};

// Of a cell's finite, written values; NaN where it has none.
struct Cell {
  double least = 0;
  double most = 0;
  double mean = 0;
};

struct Cells {
  std::vector<Cell> cells;  // row by row
  std::vector<uint8_t> marks;
};

// Whole elements, as the device stores them; at most 16 MiB, and none past the buffer's end.
struct ElementsQuery {
  uint64_t first = 0;
  uint64_t count = 1;
};

struct Elements {
  std::vector<std::byte> bytes;  // see `scalar_fields` and `decode_scalar`
  std::vector<uint8_t> marks;    // not_finite is for any of the element's scalars
};

// Equal bins from the least to the most of the whole buffer's finite, written values.
struct HistogramQuery {
  uint64_t offset = 0;
  uint32_t bins = 64;
};

struct Histogram {
  Cell values;
  std::vector<uint64_t> counts;
  std::vector<uint64_t> wrong_counts;
  uint64_t unwritten = 0;
  uint64_t not_finite = 0;
};

// What the checks expected of one scalar. The first check that the element failed answers, or else
// the first that has an expected value.
struct ExpectedQuery {
  uint64_t index = 0;
  uint64_t offset = 0;
};

struct Expected {
  std::string check;  // its description; empty if the buffer has no check
  std::optional<Scalar> value;
  bool failed = false;
};

struct BufferQuery {
  uint64_t id = 0;        // the client's own, which the answer echoes
  uint64_t revision = 0;  // of the run's request
  size_t buffer = 0;      // in Outcome::buffers
  bool before = false;    // the contents before the first launch
  std::variant<CellsQuery, ElementsQuery, HistogramQuery, ExpectedQuery> what;
};

struct BufferAnswer {
  uint64_t id = 0;
  std::string problem;  // why there is no answer, as when the run's buffers are gone
  std::variant<Cells, Elements, Histogram, Expected> what;
};

}  // namespace kernelpad

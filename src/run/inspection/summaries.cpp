#include "run/inspection/summaries.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace kernelpad {
namespace {

constexpr uint8_t has_no_value = mark::unwritten | mark::not_finite;

struct Tally {
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();
  double sum = 0;
  uint64_t values = 0;
  uint8_t marks = mark::outside;

  void add(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
    sum += value;
    ++values;
  }

  void add(const Scanner::Stretch& stretch, uint64_t begin, uint64_t end) {
    constexpr uint64_t lanes = 4;  // independent sums, which the processor works on at once
    Tally total = *this;
    total.marks &= ~mark::outside;
    if (stretch.all_marks == 0 && end - begin >= 4 * lanes) {
      std::array<Tally, lanes> parts;
      for (; begin + lanes <= end; begin += lanes) {
        for (uint64_t lane = 0; lane < lanes; ++lane) {
          parts[lane].add(stretch.values[begin + lane]);
        }
      }
      for (const Tally& part : parts) {
        total = {std::min(total.least, part.least), std::max(total.most, part.most),
                 total.sum + part.sum, total.values + part.values, total.marks};
      }
    }
    for (; begin < end; ++begin) {
      total.marks |= stretch.marks[begin];
      if ((stretch.marks[begin] & has_no_value) == 0) {
        total.add(stretch.values[begin]);
      }
    }
    *this = total;
  }

  Cell cell() const {
    if (values == 0) {
      return {NAN, NAN, NAN};
    }
    return {least, most, std::clamp(sum / static_cast<double>(values), least, most)};
  }
};

// Calls visit(stretch, index of its first element) over [first, end).
template <typename Visit>
void scan(Scanner& scanner, uint64_t first, uint64_t end, Visit visit) {
  for (; first < end; first += Scanner::longest_stretch) {
    visit(scanner.read(first, std::min(Scanner::longest_stretch, end - first)), first);
  }
}

// The end of `cells` cells from `first`, or `limit` if that comes sooner.
uint64_t end_of(uint64_t first, uint64_t cells, uint64_t per_cell, uint64_t limit) {
  return first >= limit || per_cell > (limit - first) / cells ? limit : first + cells * per_cell;
}

// The offset of every scalar of an element.
std::vector<uint64_t> scalar_offsets(const Type& type) {
  std::vector<uint64_t> all;
  for (const ScalarField& field : scalar_fields(type)) {
    std::vector<uint64_t> offsets = {field.offset};
    for (const ScalarField::Repeat& repeat : field.repeats) {
      const size_t known = offsets.size();
      for (size_t index = known; index < known * repeat.count; ++index) {
        offsets.push_back(offsets[index - known] + repeat.stride);
      }
    }
    all.insert(all.end(), offsets.begin(), offsets.end());
  }
  return all;
}

}  // namespace

Cells summarise(const Contents& contents, const CellsQuery& query) {
  const uint64_t cell_count = uint64_t{query.width} * query.height;
  if (cell_count == 0 || cell_count > (1 << 20) || query.row_length == 0 ||
      query.rows_per_cell == 0 || query.columns_per_cell == 0) {
    throw Error("a view must have 1 to 2^20 cells, none of them empty");
  }
  const uint64_t row_length = std::min(query.row_length, contents.count);
  const uint64_t rows = (contents.count + row_length - 1) / row_length;
  const uint64_t end_row = end_of(query.first_row, query.height, query.rows_per_cell, rows);
  const uint64_t first_column = std::min(query.first_column, row_length);
  const uint64_t end_column = end_of(first_column, query.width, query.columns_per_cell, row_length);
  const uint64_t per_cell = std::min(query.columns_per_cell, row_length);

  // Reading through the gaps between rows is quicker than skipping them, unless they are long.
  const bool short_gaps = (row_length - (end_column - first_column)) * contents.type.bytes < 16384;
  const uint64_t last = std::min((end_row - 1) * row_length + end_column, contents.count);
  Scanner scanner(contents, query.offset, short_gaps || end_row == query.first_row + 1 ? last : 0);
  std::vector<Tally> tallies(cell_count);
  for (uint64_t row = query.first_row; row < end_row; ++row) {
    Tally* cells = &tallies[(row - query.first_row) / query.rows_per_cell * query.width];
    const uint64_t start = row * row_length + first_column;
    const uint64_t end = std::min(row * row_length + end_column, contents.count);
    scan(scanner, start, end, [&](const Scanner::Stretch& stretch, uint64_t first) {
      uint64_t cell = (first - start) / per_cell;
      for (uint64_t at = 0; at < stretch.values.size(); ++cell) {
        const uint64_t next =
            std::min(start + (cell + 1) * per_cell - first, stretch.values.size());
        cells[cell].add(stretch, at, next);
        at = next;
      }
    });
  }
  Cells answer;
  std::ranges::transform(tallies, std::back_inserter(answer.cells), &Tally::cell);
  std::ranges::transform(tallies, std::back_inserter(answer.marks), &Tally::marks);
  return answer;
}

Elements summarise(const Contents& contents, const ElementsQuery& query) {
  const uint64_t first = std::min(query.first, contents.count);
  const uint64_t count = std::min(query.count, contents.count - first);
  if (count * contents.type.bytes > (1 << 24)) {
    throw Error("a view can read at most 16 MiB of elements at once");
  }
  Elements answer = {std::vector<std::byte>(count * contents.type.bytes),
                     std::vector<uint8_t>(count)};
  if (count == 0) {
    return answer;
  }
  contents.device.read(answer.bytes, contents.address + first * contents.type.bytes);
  Scanner scanner(contents, 0, first + count);
  for (const uint64_t offset : scalar_offsets(contents.type)) {
    scanner.select(offset);
    scan(scanner, first, first + count, [&](const Scanner::Stretch& stretch, uint64_t start) {
      for (size_t index = 0; index < stretch.marks.size(); ++index) {
        answer.marks[start - first + index] |= stretch.marks[index];
      }
    });
  }
  return answer;
}

Histogram summarise(const Contents& contents, const HistogramQuery& query) {
  if (query.bins == 0 || query.bins > (1 << 20)) {
    throw Error("a histogram must have 1 to 2^20 bins");
  }
  const CellsQuery whole = {
      .offset = query.offset, .row_length = contents.count, .columns_per_cell = contents.count};
  Histogram answer = {summarise(contents, whole).cells[0], std::vector<uint64_t>(query.bins),
                      std::vector<uint64_t>(query.bins)};
  // In halves, since the range of doubles can overflow.
  const double least = answer.values.least / 2;
  const double range = answer.values.most / 2 - least;
  Scanner scanner(contents, query.offset, contents.count);
  scan(scanner, 0, contents.count, [&](const Scanner::Stretch& stretch, uint64_t) {
    for (size_t index = 0; index < stretch.values.size(); ++index) {
      const uint8_t marks = stretch.marks[index];
      if ((marks & has_no_value) != 0) {
        ++((marks & mark::unwritten) != 0 ? answer.unwritten : answer.not_finite);
        continue;
      }
      const double share = range > 0 ? (stretch.values[index] / 2 - least) / range : 0;
      const uint32_t bin = std::min(static_cast<uint32_t>(share * query.bins), query.bins - 1);
      ++answer.counts[bin];
      if ((marks & mark::wrong) != 0) {
        ++answer.wrong_counts[bin];
      }
    }
  });
  return answer;
}

}  // namespace kernelpad

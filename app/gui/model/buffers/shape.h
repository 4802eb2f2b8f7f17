#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "run/inspection/query.h"

// What a buffer's type and shape say about how to show it.
namespace kernelpad::gui::buffers {

enum class ViewKind { table, plot, histogram, heat_map, image };

// One scalar of an element.
struct Member {
  std::string path;  // ".pair[1]", or empty for a scalar element
  TypeKind kind = TypeKind::opaque;
  uint64_t bytes = 0;
  uint64_t offset = 0;
};

// The first 4,096 of them, and never none. Opaque parts count as bytes.
std::vector<Member> members_of(const Type& type);

// A buffer laid out in rows of pixels, of which the last may be short.
struct Grid {
  uint64_t elements = 0;
  uint64_t columns = 1;
  uint64_t group = 1;  // elements to a pixel: the last size of a [h, w, 3 or 4] image, or else 1

  uint64_t row_length() const { return columns * group; }
  uint64_t rows() const { return (elements + row_length() - 1) / row_length(); }
  uint64_t index(uint64_t row, uint64_t column) const { return (row * columns + column) * group; }
  uint64_t row_of(uint64_t index) const { return index / row_length(); }
  uint64_t column_of(uint64_t index) const { return index % row_length() / group; }
};

uint64_t element_count(const BufferInfo& buffer);
// `row_width` is for a flat buffer, and 0 leaves it to the view.
Grid grid_for(const BufferInfo& buffer, ViewKind kind, uint64_t row_width);

// Whether an element is a vector of three or four channels, such as uchar4 or float3.
bool has_color_members(const BufferInfo& buffer);
// Whether it is [h, w, 3 or 4] of scalars.
bool has_color_dimension(const BufferInfo& buffer);

ViewKind first_view(const BufferInfo& buffer);

// "float [250, 300]"
std::string describe(const BufferInfo& buffer);
// "c[35, 70]"
std::string element_name(const BufferInfo& buffer, uint64_t index);
// Reads a flat index or one for each dimension, with commas between them. Throws Error.
uint64_t parse_index(const BufferInfo& buffer, std::string_view text);

}  // namespace kernelpad::gui::buffers

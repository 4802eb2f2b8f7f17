#include "model/buffers/shape.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <functional>
#include <numeric>
#include <ranges>

#include <fmt/ranges.h>

#include "support/text.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr size_t most_members = 4096;
constexpr uint64_t most_in_first_table = 64;  // elements
constexpr uint64_t narrowest_first_map = 5;   // columns

void collect(const Type& type, const std::string& path, uint64_t offset,
             std::vector<Member>& members) {
  const auto has_room = [&] { return members.size() < most_members; };
  if (type.kind == TypeKind::record) {
    for (const Field& field : type.fields) {
      collect(field.type, field.name.empty() ? path : path + "." + field.name,
              offset + field.offset, members);
    }
  } else if (type.kind == TypeKind::array) {
    const Type& item = type.target.at(0);
    for (uint64_t index = 0; index < type.count && has_room(); ++index) {
      collect(item, fmt::format("{}[{}]", path, index), offset + index * item.bytes, members);
    }
  } else if (type.kind == TypeKind::opaque) {
    for (uint64_t index = 0; index < type.bytes && has_room(); ++index) {
      members.push_back({fmt::format("{}.bytes[{}]", path, index), TypeKind::unsigned_integer, 1,
                         offset + index});
    }
  } else if (has_room()) {
    members.push_back({path, type.kind, type.bytes, offset});
  }
}

// A power of two, so that what a block or a warp did lines up in columns.
uint64_t square_width(uint64_t elements) {
  return uint64_t{1} << ((std::bit_width(std::max<uint64_t>(elements, 2) - 1) + 1) / 2);
}

std::vector<uint64_t> parse_numbers(std::string_view text) {
  std::vector<uint64_t> numbers;
  for (const auto part : std::views::split(text, ',')) {
    const std::string digits(trimmed({part.begin(), part.end()}));
    const char* const end = digits.c_str() + digits.size();
    const auto [stop, error] = std::from_chars(digits.c_str(), end, numbers.emplace_back());
    if (error != std::errc() || stop != end) {
      throw Error(fmt::format("'{}' is not an index", digits));
    }
  }
  return numbers;
}

}  // namespace

std::vector<Member> members_of(const Type& type) {
  std::vector<Member> members;
  collect(type, "", 0, members);
  if (members.empty()) {
    members.push_back({"", TypeKind::unsigned_integer, 1, 0});  // an empty struct has one byte
  }
  return members;
}

uint64_t element_count(const BufferInfo& buffer) {
  return std::accumulate(buffer.shape.begin(), buffer.shape.end(), uint64_t{1}, std::multiplies());
}

Grid grid_for(const BufferInfo& buffer, ViewKind kind, uint64_t row_width) {
  const uint64_t elements = element_count(buffer);
  if (kind == ViewKind::plot || kind == ViewKind::histogram || elements == 0) {
    return {elements, std::max<uint64_t>(elements, 1)};
  }
  if (kind == ViewKind::image && has_color_dimension(buffer)) {
    return {elements, buffer.shape[1], buffer.shape[2]};
  }
  if (buffer.shape.size() > 1) {
    return {elements, buffer.shape.back()};
  }
  if (row_width > 0) {
    return {elements, std::min(row_width, elements)};
  }
  return {elements, kind == ViewKind::table ? 1 : std::min(square_width(elements), elements)};
}

bool has_color_members(const BufferInfo& buffer) {
  const std::vector<Field>& fields = buffer.type.fields;
  return (fields.size() == 3 || fields.size() == 4) &&
         std::ranges::all_of(fields, [&](const Field& field) {
           return field.type.fields.empty() && field.type.target.empty() &&
                  field.type.kind != TypeKind::opaque && field.type.kind == fields[0].type.kind &&
                  field.type.bytes == fields[0].type.bytes;
         });
}

bool has_color_dimension(const BufferInfo& buffer) {
  return buffer.shape.size() == 3 && (buffer.shape[2] == 3 || buffer.shape[2] == 4) &&
         buffer.type.kind != TypeKind::record && buffer.type.kind != TypeKind::array;
}

ViewKind first_view(const BufferInfo& buffer) {
  if (element_count(buffer) <= most_in_first_table) {
    return ViewKind::table;
  }
  if (has_color_dimension(buffer) || (buffer.shape.size() == 2 && has_color_members(buffer))) {
    return ViewKind::image;
  }
  if (buffer.shape.size() > 1) {
    return buffer.shape.back() < narrowest_first_map ? ViewKind::table : ViewKind::heat_map;
  }
  return buffer.type.kind == TypeKind::record ? ViewKind::table : ViewKind::plot;
}

std::string describe(const BufferInfo& buffer) {
  const Type& type = buffer.type;
  return fmt::format("{} [{}]", type.spelling.empty() ? type.name : type.spelling,
                     fmt::join(buffer.shape, ", "));
}

std::string element_name(const BufferInfo& buffer, uint64_t index) {
  std::vector<uint64_t> indices(std::max<size_t>(buffer.shape.size(), 1));
  for (size_t dimension = indices.size() - 1; dimension > 0; --dimension) {
    indices[dimension] = index % buffer.shape[dimension];
    index /= buffer.shape[dimension];
  }
  indices[0] = index;
  return fmt::format("{}[{}]", buffer.name, fmt::join(indices, ", "));
}

uint64_t parse_index(const BufferInfo& buffer, std::string_view text) {
  const std::vector<uint64_t> indices = parse_numbers(text);
  const std::vector<uint64_t> sizes =
      indices.size() == 1 ? std::vector{element_count(buffer)} : buffer.shape;
  if (indices.size() != sizes.size()) {
    throw Error(sizes.size() == 1 ? "Give one index, with no commas"
                                  : fmt::format("Give one flat index, or {}", sizes.size()));
  }
  uint64_t index = 0;
  for (size_t dimension = 0; dimension < sizes.size(); ++dimension) {
    if (indices[dimension] >= sizes[dimension]) {
      throw Error(
          fmt::format("{} is past the last index, {}", indices[dimension], sizes[dimension] - 1));
    }
    index = index * sizes[dimension] + indices[dimension];
  }
  return index;
}

}  // namespace kernelpad::gui::buffers

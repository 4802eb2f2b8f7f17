#pragma once

#include <string>
#include <string_view>
#include <vector>

// Changes to a text, as values. Offsets count its bytes.
namespace kernelpad::gui::editing {

struct Range {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool touches(size_t offset) const { return offset >= begin && offset <= end; }
  bool operator==(const Range&) const = default;
};

struct Edit {
  Range range;
  std::string inserted;
};

// Edits that happen at once: in order, not overlapping, and all with offsets into the old text.
using Change = std::vector<Edit>;

std::string changed(std::string_view text, const Change& change);
// What undoes a change that is about to be made to `text`.
Change inverse(std::string_view text, const Change& change);

// Which side of an insertion a place ends up on, if the insertion is exactly there.
enum class Side { before, after };
size_t followed(size_t offset, const Change& change, Side side);

// Leaves alone the lines that both texts have, so that places in them can be followed.
Change difference(std::string_view from, std::string_view to);

}  // namespace kernelpad::gui::editing

#include "model/text/change.h"

#include <algorithm>
#include <unordered_map>

#include "support/text.h"

namespace kernelpad::gui::editing {
namespace {

// Equal bytes in two texts.
struct Anchor {
  size_t from = 0;
  size_t to = 0;
  size_t size = 0;
};

// The lines that each text has exactly once, without their indentation, in the order of `to`.
std::vector<Anchor> unique_lines(std::string_view from, std::string_view to) {
  struct Seen {
    size_t offset = 0;
    int in_from = 0;
    int in_to = 0;
  };
  std::unordered_map<std::string_view, Seen> seen;
  for (const std::string_view line : split_lines(from)) {
    if (const std::string_view words = trimmed(line); !words.empty()) {
      Seen& entry = seen[words];
      entry.offset = words.data() - from.data();
      ++entry.in_from;
    }
  }
  const std::vector<std::string_view> lines = split_lines(to);
  for (const std::string_view line : lines) {
    ++seen[trimmed(line)].in_to;
  }
  std::vector<Anchor> anchors;
  for (const std::string_view line : lines) {
    const std::string_view words = trimmed(line);
    if (const Seen& entry = seen[words]; entry.in_from == 1 && entry.in_to == 1) {
      anchors.push_back(
          {entry.offset, static_cast<size_t>(words.data() - to.data()), words.size()});
    }
  }
  return anchors;
}

// The most anchors that are in the same order in both texts, by patience sorting.
std::vector<Anchor> longest_chain(const std::vector<Anchor>& anchors) {
  std::vector<int> tops;
  std::vector<int> previous;
  for (const Anchor& anchor : anchors) {
    const auto pile = std::ranges::lower_bound(tops, anchor.from, {},
                                               [&](int index) { return anchors[index].from; });
    const auto index = static_cast<int>(previous.size());
    previous.push_back(pile == tops.begin() ? -1 : *(pile - 1));
    if (pile == tops.end()) {
      tops.push_back(index);
    } else {
      *pile = index;
    }
  }
  std::vector<Anchor> chain;
  for (int index = tops.empty() ? -1 : tops.back(); index >= 0; index = previous[index]) {
    chain.push_back(anchors[index]);
  }
  std::ranges::reverse(chain);
  return chain;
}

// Drops what both start with and end with, and returns how much went from the start.
size_t trim_common(std::string_view& from, std::string_view& to) {
  const size_t head = std::ranges::mismatch(from, to).in1 - from.begin();
  from.remove_prefix(head);
  to.remove_prefix(head);
  const size_t tail =
      std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin();
  from.remove_suffix(tail);
  to.remove_suffix(tail);
  return head;
}

}  // namespace

std::string changed(std::string_view text, const Change& change) {
  std::string result;
  size_t copied = 0;
  for (const Edit& edit : change) {
    result += text.substr(copied, edit.range.begin - copied);
    result += edit.inserted;
    copied = edit.range.end;
  }
  return result += text.substr(copied);
}

Change inverse(std::string_view text, const Change& change) {
  Change back;
  size_t growth = 0;
  for (const auto& [range, inserted] : change) {
    const size_t begin = range.begin + growth;
    back.push_back(
        {{begin, begin + inserted.size()}, std::string(text.substr(range.begin, range.size()))});
    growth += inserted.size() - range.size();
  }
  return back;
}

size_t followed(size_t offset, const Change& change, Side side) {
  size_t growth = 0;
  for (const auto& [range, inserted] : change) {
    if (offset < range.begin || (offset == range.begin && side == Side::before)) {
      break;
    }
    if (offset < range.end) {
      return range.begin + growth + std::min(offset - range.begin, inserted.size());
    }
    growth += inserted.size() - range.size();
  }
  return offset + growth;
}

Change difference(std::string_view from, std::string_view to) {
  const size_t head = trim_common(from, to);
  std::vector<Anchor> anchors = longest_chain(unique_lines(from, to));
  anchors.push_back({from.size(), to.size()});
  Change change;
  Anchor done;
  for (const Anchor& anchor : anchors) {
    std::string_view removed = from.substr(done.from, anchor.from - done.from);
    std::string_view inserted = to.substr(done.to, anchor.to - done.to);
    if (removed != inserted) {
      const size_t begin = head + done.from + trim_common(removed, inserted);
      change.push_back({{begin, begin + removed.size()}, std::string(inserted)});
    }
    done = {anchor.from + anchor.size, anchor.to + anchor.size};
  }
  return change;
}

}  // namespace kernelpad::gui::editing

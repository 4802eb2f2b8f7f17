#include "model/text/text.h"

#include <ranges>

namespace kernelpad::gui::editing {
namespace {

constexpr size_t changes_recalled = 300;

}  // namespace

Text::Text(std::string bytes, Language language) : content_(std::move(bytes), language) {
  count_names(content_, {0, content_.line_count() - 1}, 1, names_);
  set_selection({});
}

void Text::select(Selection selection, std::optional<int> goal) {
  set_selection(selection);
  goal_ = goal;
  end_step();
}

void Text::edit(const Change& change, Stroke stroke, std::optional<Selection> after) {
  if (!after) {
    // A selection takes in what is inserted at its ends. A cursor yields only to the user's edits.
    const auto moved = [&](size_t offset) {
      const bool stays =
          selection_.empty() ? stroke == Stroke::outside : offset == selection_.range().begin;
      return followed(offset, change, stays ? Side::before : Side::after);
    };
    after = {moved(selection_.anchor), moved(selection_.cursor)};
  }
  const auto is_idle = [&](const Edit& one) { return content_.bytes(one.range) == one.inserted; };
  if (std::ranges::all_of(change, is_idle)) {
    set_selection(*after);
    return;
  }
  if (stroke == Stroke::single || stroke != open_stroke_) {
    undo_.push_back({.there = selection_});
  }
  undo_.back().changes.push_back(apply(change));
  set_selection(*after);
  undo_.back().here = selection_;
  redo_.clear();
  open_stroke_ = stroke;
}

void Text::replace(Range range, std::string inserted, Stroke stroke) {
  const size_t end = range.begin + inserted.size();
  edit({{range, std::move(inserted)}}, stroke, Selection{end, end});
}

std::optional<Content> Text::recall(uint64_t hash) const {
  Content past = content_;
  for (auto back = ways_back_.begin(); std::hash<std::string>()(past.bytes()) != hash; ++back) {
    if (back == ways_back_.end()) {
      return std::nullopt;
    }
    past.apply(*back);
  }
  return past;
}

void Text::search_for(const Query& query) {
  if (query != search_.query()) {
    search_ = Search(query, content_);
  }
}

Change Text::apply(const Change& change) {
  Change back = inverse(bytes(), change);
  const LineSpan old_lines = content_.lines_touched(change);
  const Range old_range = content_.whole_lines(old_lines);
  count_names(content_, old_lines, -1, names_);

  content_.apply(change);

  const LineSpan new_lines = content_.lines_touched(back);
  count_names(content_, new_lines, 1, names_);
  search_.update(content_, old_range, content_.whole_lines(new_lines));
  follow(marks_, change);
  ++version_;
  ways_back_.push_front(back);
  ways_back_.resize(std::min(ways_back_.size(), changes_recalled));
  return back;
}

void Text::travel(std::vector<Step>& from, std::vector<Step>& to) {
  if (from.empty()) {
    return;
  }
  const Step step = std::move(from.back());
  from.pop_back();
  Step back{.there = step.here, .here = step.there};
  for (const Change& change : std::views::reverse(step.changes)) {
    back.changes.push_back(apply(change));
  }
  to.push_back(std::move(back));
  select(step.there);
}

void Text::set_selection(Selection selection) {
  selection_ = {content_.snapped(selection.anchor), content_.snapped(selection.cursor)};
  goal_.reset();
}

}  // namespace kernelpad::gui::editing

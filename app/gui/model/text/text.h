#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "model/text/content.h"
#include "model/text/marks.h"
#include "model/text/names.h"
#include "model/text/search.h"

namespace kernelpad::gui::editing {

struct Selection {
  size_t anchor = 0;
  size_t cursor = 0;

  Range range() const { return {std::min(anchor, cursor), std::max(anchor, cursor)}; }
  bool empty() const { return anchor == cursor; }
  bool operator==(const Selection&) const = default;
};

// Changes of one kind are undone together, until the cursor moves or `end_step` is called.
enum class Stroke { single, typing, erasing, outside };

// A text that is being edited: its selection and history, and all that must follow its changes.
class Text {
 public:
  explicit Text(std::string bytes = {}, Language language = Language::plain);

  const Content& content() const { return content_; }
  const std::string& bytes() const { return content_.bytes(); }
  uint64_t version() const { return version_; }  // grows with every change
  const Names& names() const { return names_; }

  Selection selection() const { return selection_; }
  size_t cursor() const { return selection_.cursor; }
  int cursor_line() const { return content_.line_at(cursor()); }
  std::string_view selected() const { return content_.bytes(selection_.range()); }
  // Both ends go to places where a cursor can be. `goal` is the column to aim for on other lines.
  void select(Selection selection, std::optional<int> goal = {});
  void place_cursor(size_t offset) { select({offset, offset}); }
  int goal_column() const { return goal_ ? *goal_ : content_.column_at(cursor()); }

  // Without `after`, the selection follows the text that it was on.
  void edit(const Change& change, Stroke stroke = Stroke::single,
            std::optional<Selection> after = {});
  // Leaves the cursor behind what is inserted.
  void replace(Range range, std::string inserted, Stroke stroke = Stroke::single);

  void end_step() { open_stroke_ = Stroke::single; }
  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }

  // The text as it is or lately was, by std::hash of its bytes: a result is about such a text.
  std::optional<Content> recall(uint64_t hash) const;

  const Search& search() const { return search_; }
  void search_for(const Query& query);

  const std::vector<Mark>& marks() const { return marks_; }
  void set_marks(std::vector<Mark> marks) { marks_ = std::move(marks); }

 private:
  // A way to another state of the text: its changes are applied last first.
  struct Step {
    std::vector<Change> changes;
    Selection there;
    Selection here;
  };

  // Returns the way back.
  Change apply(const Change& change);
  void travel(std::vector<Step>& from, std::vector<Step>& to);
  void set_selection(Selection selection);

  Content content_;
  uint64_t version_ = 0;
  Selection selection_;
  std::optional<int> goal_;
  std::vector<Step> undo_;
  std::vector<Step> redo_;
  std::deque<Change> ways_back_;  // from the latest changes, the last one first
  Stroke open_stroke_ = Stroke::single;
  Names names_;
  Search search_;
  std::vector<Mark> marks_;
};

}  // namespace kernelpad::gui::editing

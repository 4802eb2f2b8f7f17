#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace kernelpad::gui {

// How a dialog was closed: with something to do, or with an empty function.
using Answer = std::function<void()>;

// Enter takes the first choice; Escape does nothing but close it.
struct Question {
  struct Choice {
    std::string label;
    Answer answer;
  };

  std::string title;
  std::string message;
  std::vector<Choice> choices;
  std::vector<std::pair<std::string, std::string>> rows;  // a table below the message

  std::optional<Answer> draw() const;
};

// A folder's files, and a field for a name or a whole path.
class FileChooser {
 public:
  using Chosen = std::function<void(const std::filesystem::path&)>;

  FileChooser(std::string verb, const std::filesystem::path& folder, std::string name,
              Chosen chosen);

  std::optional<Answer> draw();

 private:
  struct Entry {
    bool is_file = false;
    std::string name;

    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::filesystem::path& folder);
  bool draw_entries();

  std::string verb_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string problem_;  // why the folder cannot be listed
  std::string name_;
  bool wants_focus_ = true;
  Chosen chosen_;
};

using Dialog = std::variant<Question, FileChooser>;

// Draws the dialog, if there is one, over everything else. Returns its answer once it has closed.
std::optional<Answer> draw_dialog(std::optional<Dialog>& dialog);

}  // namespace kernelpad::gui

#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelpad::gui {

// What a file dialog knows: a folder, and the name or path that has been typed in it.
class Browser {
 public:
  struct Entry {
    std::string name;  // a folder's ends in a slash
    uint64_t size = 0;
    std::filesystem::file_time_type written;

    bool is_folder() const { return name.ends_with('/'); }
  };

  // `name` is only a proposal, so it does not narrow the entries.
  Browser(const std::filesystem::path& folder, std::string name);

  // Keeps a file's name that is in the field.
  void enter(const std::filesystem::path& folder);
  // Makes a folder in the listed one, and enters it.
  void make_folder(const std::string& name);

  // A relative path, an absolute one or one from "~/". The entries become those of its folder that
  // start as it ends.
  void type(std::string text);
  // Types as much as all those entries have in common.
  void complete();
  // Puts an entry in the field, and leaves the entries as they are.
  void select(size_t index);
  void move_selection(int steps);
  // Enters what is in the field if it is a folder, or else returns it.
  std::optional<std::filesystem::path> accept(bool must_exist);

  const std::string& field() const { return field_; }
  const std::filesystem::path& listed_folder() const { return listed_; }
  // Folders, then files that Kernelpad opens. Hidden ones only once their dot is typed.
  const std::vector<Entry>& entries() const { return entries_; }
  std::optional<size_t> selection() const { return selection_; }
  // Why the last step did not work, or "".
  const std::string& problem() const { return problem_; }

 private:
  std::filesystem::path resolve(const std::string& text) const;
  std::string typed_folder() const;
  void list(const std::filesystem::path& folder);
  void narrow(const std::string& start);

  std::filesystem::path folder_;
  std::filesystem::path listed_;
  std::string field_;
  std::string proposal_;
  std::vector<Entry> all_entries_;
  std::vector<Entry> entries_;
  std::optional<size_t> selection_;
  std::string listing_problem_;
  std::string problem_;
};

// "/" if there is none.
std::filesystem::path home_folder();
// With "~" for the home folder.
std::string short_path(const std::filesystem::path& path);
// "just now", "5 minutes ago", "3 days ago".
std::string age(std::filesystem::file_time_type time);

}  // namespace kernelpad::gui

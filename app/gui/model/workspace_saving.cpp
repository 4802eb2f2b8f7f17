#include <algorithm>

#include <fmt/format.h>

#include "experiment/patch.h"
#include "model/shell/left_behind.h"
#include "model/shell/paths.h"
#include "model/workspace.h"

namespace kernelpad::gui {

namespace fs = std::filesystem;

bool Workspace::needs_place() const {
  return untitled_ || std::ranges::any_of(documents_, [&](const Document& document) {
           return (document.modified() || document.path == request_file()) &&
                  is_installed(document.path);
         });
}

std::vector<Write> Workspace::plan_save() const {
  std::vector<Write> writes;
  for (const Document& document : documents_) {
    if (document.modified()) {
      writes.push_back(plan_write(document, document.path, document.bytes));
    }
  }
  return writes;
}

std::vector<Write> Workspace::plan_copy(const fs::path& path,
                                        const std::vector<std::string>& headers) const {
  const Document& main = main_document();
  const fs::path old_folder = fs::path(main.path).parent_path();
  const fs::path ending = fs::path(main.path).extension();
  fs::path target = normal_path(path);
  target = can_open(target) ? target.replace_extension(ending) : target.concat(ending.string());

  std::vector<Write> writes = {plan_write(main, target, main.bytes)};
  std::list<Document> others = documents_;
  for (const std::string& header : headers) {
    if (find(header) == nullptr && is_below(header, old_folder) && is_there(header)) {
      const std::string bytes = read_file(header);
      others.push_back({header, bytes, bytes});
    }
  }
  for (const Document& other : others) {
    const fs::path from = other.path;
    const std::string to = is_below(from, old_folder)
                               ? target.parent_path() / from.lexically_relative(old_folder)
                               : from;
    if (from == ptx_fork_) {
      writes.push_back(plan_write(other, fork_beside(target), other.bytes));
    } else if (from != source_ && from != experiment_ && (to != from || other.modified())) {
      writes.push_back(plan_write(other, to, other.bytes));
    }
  }
  const std::vector<std::string> folders = folders_left_behind(writes);
  if (experiment() != &main && (experiment() != nullptr || !folders.empty())) {
    const Document document = experiment() != nullptr ? *experiment() : Document{experiment_};
    writes.insert(writes.begin() + 1, plan_write(document, experiment_beside(target),
                                                 experiment_for_copy(target, folders)));
  }

  for (const Write& write : writes) {
    if (is_installed(write.path)) {
      throw Error(
          fmt::format("{} is among Kernelpad's own examples; choose another folder", write.path));
    }
    if (std::ranges::count(writes, write.path, &Write::path) > 1) {
      throw Error(fmt::format("two files would be saved as {}; choose another name", write.path));
    }
  }
  return writes;
}

std::string Workspace::experiment_for_copy(const fs::path& target,
                                           const std::vector<std::string>& folders) const {
  if (syntax_error_ && !folders.empty()) {
    throw Error(
        fmt::format("the copy needs the option -I{} to find its headers; mend the syntax "
                    "error in {} first, or save in the same folder",
                    folders.front(), experiment()->name()));
  }
  if (syntax_error_) {
    return experiment_text();  // text that cannot be patched is still worth saving
  }
  const fs::path old_folder = fs::path(source_).parent_path();
  const std::string text =
      patch::set(experiment_text(), {"source"}, patch::string_of(target.filename().string()));
  return target.parent_path() == old_folder
             ? text
             : with_include_folders(text, root_, old_folder, folders);
}

void Workspace::save(const std::vector<Write>& writes) {
  for (const Write& write : writes) {
    // A folder that cannot be made shows in the error of the write.
    std::error_code error;
    fs::create_directories(fs::path(write.path).parent_path(), error);
    write_file(write.path, write.bytes);
  }
  for (Document& document : documents_) {
    const auto write = std::ranges::find(writes, document.path, &Write::from);
    if (write == writes.end()) {
      continue;
    }
    if (document.path != write->path || document.bytes != write->bytes) {
      document.revision = ++revision_;
    }
    document.path = write->path;
    document.bytes = write->bytes;
    document.saved = write->bytes;
    deleted_.erase(document.id);
    contested_.erase(document.id);
  }
  const auto moved = [&](const std::string& path) {
    const auto write = std::ranges::find(writes, path, &Write::from);
    return write != writes.end() ? write->path : path;
  };
  source_ = moved(source_);
  experiment_ = moved(experiment_);
  ptx_fork_ = moved(ptx_fork_);
  if (experiment() == nullptr) {
    experiment_ = experiment_beside(source_);
    if (const auto made = std::ranges::find(writes, experiment_, &Write::path);
        made != writes.end()) {
      add(experiment_, made->bytes, true);
    }
  }
  untitled_ = false;
  read_experiment();
}

Write Workspace::plan_write(const Document& document, const std::string& path,
                            const std::string& bytes) const {
  Write write{document.path, path, bytes};
  if (std::error_code error; fs::is_regular_file(path, error)) {
    const std::string on_disk = read_file(path);
    const bool was_shown = !untitled_ && path == document.path && on_disk == document.saved &&
                           !contested_.contains(document.id);
    write.replaces_other_text = on_disk != bytes && !was_shown;
  }
  return write;
}

bool Workspace::is_installed(const fs::path& path) const {
  return is_below(without_links(path.parent_path()), installed_);
}

}  // namespace kernelpad::gui

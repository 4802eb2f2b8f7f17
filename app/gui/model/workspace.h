#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "experiment/node.h"
#include "model/document.h"
#include "support/files.h"

namespace kernelpad::gui {

// A file that a save is about to write.
struct Write {
  std::string from;  // the open document or header that it holds
  std::string path;
  std::string bytes;
  bool replaces_other_text = false;  // the file holds something that the window did not put there
};

// The documents as they stand, with what is needed to take them up in another window.
struct Snapshot {
  struct File {
    std::string path;
    std::string bytes;
    std::optional<std::string> saved;
  };

  bool untitled = false;
  std::string source;
  std::string experiment;
  std::string ptx_fork;
  std::vector<File> files;
};

// What other programs have done to the documents' files, by path.
struct DiskChanges {
  std::vector<std::string> reloaded;
  std::vector<std::string> deleted;    // their documents now count as unsaved
  std::vector<std::string> conflicts;  // they keep their edits, and `revert` takes the file's text
};

// The open files: a source, its experiment if it has one, and any headers.
class Workspace {
 public:
  // Files under `installed` are opened like any others, but never written.
  explicit Workspace(const std::filesystem::path& installed);

  // Replaces the documents with a source or an experiment, and its counterpart. Throws Error, and
  // then changes nothing.
  void open(const std::filesystem::path& path);
  // Replaces the documents with a small kernel and its experiment, which have no files yet.
  void open_untitled();
  // The document for a path, which is opened if need be. Throws Error.
  const Document& include(const std::string& path);

  // Opens an unsaved .ptx beside the source, which runs in place of the source's code until it is
  // closed or another file is opened. A save writes it like any other document.
  const Document& fork_ptx(std::string text);
  const Document* ptx_fork() const { return find(ptx_fork_); }
  // Drops a header or the fork, without asking.
  void close(const Document& document);

  const std::list<Document>& documents() const { return documents_; }
  const Document* find(const std::string& path) const;
  const Document* source() const { return find(source_); }
  const Document* experiment() const { return find(experiment_); }
  // The source or, if that cannot be read, the experiment.
  const Document& main_document() const;

  // The experiment's values: an empty table while there is no experiment or it has a syntax error.
  const Node& root() const { return root_; }
  const std::optional<Diagnostic>& syntax_error() const { return syntax_error_; }

  void edit(const Document& document, std::string bytes);
  // The experiment's text or, if there is none, the text that it would start with.
  std::string experiment_text() const;
  // Starts an unsaved experiment if there is none.
  void edit_experiment(std::string bytes);

  // The documents that have files, or have had them.
  std::vector<std::string> paths_on_disk() const;
  // Reads those files again. It never drops an edit.
  DiskChanges refresh();
  // Drops the edits to a document, if it is open and has a file.
  void revert(const std::string& path);
  // For a change to a file that a run reads, and that is not open.
  void note_outside_change() { ++revision_; }

  Snapshot snapshot() const;
  // Replaces the documents. Call `refresh` next, since the files may have moved on.
  void restore(const Snapshot& snapshot);

  // Grows with every change to any text.
  uint64_t revision() const { return revision_; }
  bool modified() const;
  // What the engine is to open, and the text that stands in for files.
  const std::string& request_file() const;
  Unsaved texts() const;

  // Whether the documents are new or an example, so that only `plan_copy` can save them.
  bool needs_place() const;
  std::vector<Write> plan_save() const;
  // Saves the main document as `path`, with the experiment beside it under the same stem. Open
  // headers, and those of `headers` below its folder, go along. The experiment gets an -I
  // for those that stay, and is made for that if there is none. Throws Error for a bad place.
  std::vector<Write> plan_copy(const std::filesystem::path& path,
                               const std::vector<std::string>& headers) const;
  // Throws Error, and then every document keeps its text and its path.
  void save(const std::vector<Write>& writes);

 private:
  void clear();
  void refresh(Document& document, DiskChanges& changes);
  Write plan_write(const Document& document, const std::string& path,
                   const std::string& bytes) const;
  std::string experiment_for_copy(const std::filesystem::path& target,
                                  const std::vector<std::string>& folders) const;
  Document& add(const std::string& path, std::string bytes, bool on_disk);
  bool is_installed(const std::filesystem::path& path) const;
  void read_experiment();
  void follow_source(const std::string& path);

  std::filesystem::path installed_;
  std::list<Document> documents_;
  std::string source_;
  std::string experiment_;
  std::string ptx_fork_;
  std::map<int, std::string> deleted_;  // by document: what its file held before it went
  std::set<int> contested_;             // documents whose files hold text that they never showed
  Node root_;
  std::optional<Diagnostic> syntax_error_;
  bool untitled_ = false;
  uint64_t revision_ = 0;
  int last_id_ = 0;
};

// Whether the name ends as a source's, an image's or an experiment's does.
bool can_open(const std::filesystem::path& path);

}  // namespace kernelpad::gui

#include "model/workspace.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "experiment/file_names.h"
#include "experiment/patch.h"
#include "model/shell/paths.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view untitled_source =
    R"(__global__ void square(const float* x, float* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    y[i] = x[i] * x[i];
  }
}
)";

constexpr std::string_view untitled_experiment = R"toml(source = "untitled.cu"

[vars]
n = 1024

[buffers]
x = { type = "float", shape = "n", init = "random()" }
y = { type = "float", shape = "n" }

[[launch]]
kernel = "square"
grid = "ceil_div(n, 256)"
block = 256
args = ["x", "y", "n"]

[[check]]
buffer = "y"
equals = "x[i] * x[i]"
)toml";

}  // namespace

bool can_open(const fs::path& path) {
  return is_source_name(path) || path.extension() == ".toml";
}

Workspace::Workspace(const fs::path& installed) : installed_(without_links(installed)) {
  open_untitled();
}

void Workspace::open(const fs::path& path) {
  const std::string file = normal_path(path);
  if (!can_open(file)) {
    throw Error(fmt::format(
        "cannot open {}: it is not a .cu, .cuh, .ptx, .cubin, .fatbin or .toml file", file));
  }
  std::string bytes = read_file(file);
  const std::string experiment = experiment_beside(file);
  const bool has_counterpart = experiment != file && is_there(experiment);
  std::string counterpart = has_counterpart ? read_file(experiment) : "";

  clear();
  source_ = experiment != file ? file : "";
  experiment_ = experiment;
  add(file, std::move(bytes), true);
  if (has_counterpart) {
    add(experiment, std::move(counterpart), true);
  }
  read_experiment();
}

void Workspace::open_untitled() {
  clear();
  untitled_ = true;
  source_ = normal_path("untitled.cu");
  experiment_ = experiment_beside(source_);
  // They count as saved, since nothing of the user's is in them yet.
  add(source_, std::string(untitled_source), true);
  add(experiment_, std::string(untitled_experiment), true);
  read_experiment();
}

const Document& Workspace::include(const std::string& path) {
  if (const Document* document = find(path)) {
    return *document;
  }
  std::string bytes = read_file(path);
  return documents_.emplace_back(Document{path, bytes, bytes, ++last_id_, revision_});
}

const Document& Workspace::main_document() const {
  return source() != nullptr ? *source() : *experiment();
}

const Document& Workspace::fork_ptx(std::string text) {
  if (const Document* old = ptx_fork()) {
    close(*old);
  }
  ptx_fork_ = fork_beside(source_);
  if (const Document* open = ptx_fork()) {
    edit(*open, std::move(text));
    note_outside_change();
    return *open;
  }
  return add(ptx_fork_, std::move(text), false);
}

void Workspace::close(const Document& document) {
  if (document.modified() || &document == ptx_fork()) {
    note_outside_change();
  }
  if (&document == ptx_fork()) {
    ptx_fork_.clear();
  }
  const int id = document.id;
  std::erase_if(documents_, [&](const Document& open) { return open.id == id; });
}

void Workspace::edit(const Document& document, std::string bytes) {
  if (document.bytes == bytes) {
    return;
  }
  Document& edited = *std::ranges::find(documents_, document.id, &Document::id);
  edited.bytes = std::move(bytes);
  edited.revision = ++revision_;
  if (edited.path == experiment_) {
    read_experiment();
  }
}

std::string Workspace::experiment_text() const {
  if (experiment() != nullptr) {
    return experiment()->bytes;
  }
  return patch::set("", {"source"}, patch::string_of(source()->name()));
}

void Workspace::edit_experiment(std::string bytes) {
  edit(experiment() != nullptr ? *experiment() : add(experiment_, "", false), std::move(bytes));
}

bool Workspace::modified() const {
  return std::ranges::any_of(documents_, &Document::modified);
}

const std::string& Workspace::request_file() const {
  return experiment() != nullptr ? experiment_ : source_;
}

Unsaved Workspace::texts() const {
  // Unmodified ones too: what runs is what is on screen, whatever has happened to the file.
  Unsaved texts;
  for (const Document& document : documents_) {
    if (document.is_text()) {
      texts[document.path] = document.bytes;
    }
  }
  return texts;
}

const Document* Workspace::find(const std::string& path) const {
  const auto found = std::ranges::find(documents_, path, &Document::path);
  return found == documents_.end() ? nullptr : &*found;
}

void Workspace::clear() {
  documents_.clear();
  ptx_fork_.clear();
  deleted_.clear();
  contested_.clear();
  untitled_ = false;
}

Document& Workspace::add(const std::string& path, std::string bytes, bool on_disk) {
  std::optional<std::string> saved = on_disk ? std::optional(bytes) : std::nullopt;
  return documents_.emplace_back(
      Document{path, std::move(bytes), std::move(saved), ++last_id_, ++revision_});
}

void Workspace::read_experiment() {
  root_ = {};
  syntax_error_.reset();
  if (experiment() == nullptr) {
    return;
  }
  try {
    root_ = parse_toml(experiment()->bytes, experiment_);
  } catch (const Error& error) {
    syntax_error_ = {Severity::error, error.where(), error.what()};
  }
  if (const Node* name = root_.find("source")) {
    follow_source(normal_path(fs::path(experiment_).parent_path() / name->string));
  }
}

// A name that is half typed, or of no file, leaves things as they are; a run reports it.
void Workspace::follow_source(const std::string& path) {
  if (path == source_ || path.ends_with(".toml") || !can_open(path)) {
    return;
  }
  try {
    include(path);
  } catch (const Error&) {
    return;
  }
  documents_.remove_if([&](const Document& old) { return old.path == source_ && !old.modified(); });
  source_ = path;
  if (ptx_fork_ == source_) {
    ptx_fork_.clear();
  }
  documents_.splice(documents_.begin(), documents_,
                    std::ranges::find(documents_, path, &Document::path));
}

}  // namespace kernelpad::gui

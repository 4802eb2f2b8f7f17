#include "model/workspace.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "experiment/patch.h"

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

std::string experiment_beside(fs::path path) {
  return path.replace_extension(".toml");
}

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

bool is_below(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

fs::path without_links(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(path, error);
  return error ? path : resolved;
}

Write plan_write(const Document& document, const std::string& path, const std::string& bytes) {
  Write write{document.path, path, bytes};
  if (is_there(path)) {
    const std::string on_disk = read_file(path);
    write.replaces_other_text =
        on_disk != bytes && (path != document.path || on_disk != document.saved);
  }
  return write;
}

}  // namespace

bool can_open(const fs::path& path) {
  constexpr std::array endings = {".cu", ".cuh", ".ptx", ".cubin", ".fatbin", ".toml"};
  return std::ranges::find(endings, path.extension().string()) != endings.end();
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

  documents_.clear();
  untitled_ = false;
  source_ = experiment != file ? file : "";
  experiment_ = experiment;
  add(file, std::move(bytes), true);
  if (has_counterpart) {
    add(experiment, std::move(counterpart), true);
  }
  read_experiment();
}

void Workspace::open_untitled() {
  documents_.clear();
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
  ptx_fork_ = std::filesystem::path(source_).replace_extension(".edited.ptx");
  return add(ptx_fork_, std::move(text), false);
}

void Workspace::close(const Document& document) {
  if (&document == ptx_fork()) {
    ptx_fork_.clear();
  }
  ++revision_;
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
  if (experiment() != nullptr && experiment() != &main) {
    // Text that cannot be patched is still worth saving.
    const std::string& old = experiment()->bytes;
    const std::string name = patch::string_of(target.filename().string());
    writes.push_back(plan_write(*experiment(), experiment_beside(target),
                                syntax_error_ ? old : patch::set(old, {"source"}, name)));
  }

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
    if (from != source_ && from != experiment_ && (to != from || other.modified())) {
      writes.push_back(plan_write(other, to, other.bytes));
    }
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
  }
  const auto moved = [&](const std::string& path) {
    const auto write = std::ranges::find(writes, path, &Write::from);
    return write != writes.end() ? write->path : path;
  };
  source_ = moved(source_);
  experiment_ = moved(experiment_);
  if (experiment() == nullptr) {
    experiment_ = experiment_beside(source_);
  }
  untitled_ = false;
  read_experiment();
}

const Document* Workspace::find(const std::string& path) const {
  const auto found = std::ranges::find(documents_, path, &Document::path);
  return found == documents_.end() ? nullptr : &*found;
}

Document& Workspace::add(const std::string& path, std::string bytes, bool on_disk) {
  std::optional<std::string> saved = on_disk ? std::optional(bytes) : std::nullopt;
  return documents_.emplace_back(
      Document{path, std::move(bytes), std::move(saved), ++last_id_, ++revision_});
}

bool Workspace::is_installed(const fs::path& path) const {
  return is_below(without_links(path.parent_path()), installed_);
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
  documents_.splice(documents_.begin(), documents_,
                    std::ranges::find(documents_, path, &Document::path));
}

}  // namespace kernelpad::gui

#include "model/buffers/cache.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

namespace kernelpad::gui::buffers {
namespace {

// A batch ends once it has this many queries, or covers this many elements.
constexpr size_t batch_queries = 128;
constexpr double batch_elements = 1 << 22;
constexpr uint64_t entry_overhead = 512;  // bytes

double elements_covered(const Question& question) {
  if (const auto* cells = std::get_if<CellsQuery>(&question.what)) {
    return static_cast<double>(cells->columns_per_cell * cells->width) *
           static_cast<double>(cells->rows_per_cell * cells->height);
  }
  return std::holds_alternative<HistogramQuery>(question.what) ? batch_elements : 0;
}

uint64_t bytes_held(const Fetched& fetched) {
  if (const auto* cells = std::get_if<Cells>(&fetched.what)) {
    return cells->cells.size() * sizeof(Cell) + cells->marks.size();
  }
  if (const auto* elements = std::get_if<Elements>(&fetched.what)) {
    return elements->bytes.size() + elements->marks.size();
  }
  const auto* histogram = std::get_if<Histogram>(&fetched.what);
  return histogram != nullptr ? 2 * histogram->counts.size() * sizeof(uint64_t) : 0;
}

void summarise(const Cells& cells, Fetched& fetched) {
  ValueRange range;
  for (const Cell& cell : cells.cells) {
    range.include(cell.least, cell.most);
  }
  fetched.range = range;
  fetched.marks = std::accumulate(cells.marks.begin(), cells.marks.end(), 0, std::bit_or());
}

bool holds_alike(const std::vector<BufferInfo>& one, const std::vector<BufferInfo>& other,
                 const std::string& name) {
  const auto left = std::ranges::find(one, name, &BufferInfo::name);
  const auto right = std::ranges::find(other, name, &BufferInfo::name);
  return left != one.end() && right != other.end() && left->type.name == right->type.name &&
         left->type.bytes == right->type.bytes;
}

}  // namespace

void BufferCache::begin_run(uint64_t revision, std::vector<BufferInfo> buffers) {
  std::erase_if(entries_, [&](const auto& item) {
    const auto& [key, entry] = item;
    return entry.last_frame != frame_ || !entry.fetched ||
           !holds_alike(buffers_, buffers, std::get<std::string>(key));
  });
  bytes_ = 0;
  for (auto& [key, entry] : entries_) {
    entry.problem.clear();
    bytes_ += entry.bytes;
  }
  asked_.clear();
  buffers_ = std::move(buffers);
  revision_ = revision;
}

void BufferCache::begin_frame(std::vector<BufferAnswer> answers) {
  ++frame_;
  lookups_ = {};
  for (BufferAnswer& answer : answers) {
    if (const auto asked = asked_.extract(answer.id)) {
      store(asked.mapped(), std::move(answer));
    }
  }
}

std::vector<BufferQuery> BufferCache::end_frame() {
  evict();
  const std::vector<Question> questions = wanted_.empty() ? std::move(wished_) : std::move(wanted_);
  wanted_.clear();
  wished_.clear();
  if (!asked_.empty()) {
    return {};
  }
  std::vector<BufferQuery> queries;
  std::set<Key> taken;
  double elements = 0;
  for (const Question& question : questions) {
    if (queries.size() < batch_queries && elements < batch_elements &&
        taken.insert(key_of(question)).second) {
      const size_t buffer =
          std::ranges::find(buffers_, question.contents.buffer, &BufferInfo::name) -
          buffers_.begin();
      queries.push_back({++last_id_, revision_, buffer, question.contents.before, question.what});
      asked_.emplace(last_id_, question);
      elements += elements_covered(question);
    }
  }
  return queries;
}

const Fetched* BufferCache::get(const Question& question) {
  if (!is_settled(question)) {
    wanted_.push_back(question);
    lookups_.missing = true;
  }
  return peek(question);
}

const Fetched* BufferCache::peek(const Question& question) {
  const auto found = entries_.find(key_of(question));
  if (found == entries_.end()) {
    return nullptr;
  }
  Entry& entry = found->second;
  entry.last_frame = frame_;
  if (!entry.problem.empty()) {
    lookups_.problem = entry.problem;
  }
  if (!entry.fetched) {
    return nullptr;
  }
  lookups_.older |= entry.fetched->revision != revision_;
  return &*entry.fetched;
}

void BufferCache::prefetch(const Question& question) {
  if (!is_settled(question)) {
    wished_.push_back(question);
  }
}

BufferCache::Lookups BufferCache::take_lookups() {
  return std::exchange(lookups_, {});
}

BufferCache::Key BufferCache::key_of(const Question& question) {
  std::array<uint64_t, 9> numbers = {};
  if (const auto* cells = std::get_if<CellsQuery>(&question.what)) {
    numbers = {cells->offset,        cells->row_length,       cells->first_row, cells->first_column,
               cells->rows_per_cell, cells->columns_per_cell, cells->width,     cells->height};
  } else if (const auto* elements = std::get_if<ElementsQuery>(&question.what)) {
    numbers = {elements->first, elements->count};
  } else if (const auto* histogram = std::get_if<HistogramQuery>(&question.what)) {
    numbers = {histogram->offset, histogram->bins};
  } else if (const auto* expected = std::get_if<ExpectedQuery>(&question.what)) {
    numbers = {expected->index, expected->offset};
  }
  numbers.back() = 2 * question.what.index() + (question.interleaving ? 1 : 0);
  return {numbers, question.contents.before, question.contents.buffer};
}

// Whether this run has answered or refused it. That counts as a use, so that what a frame wants is
// not evicted and asked for again without end.
bool BufferCache::is_settled(const Question& question) {
  const auto found = entries_.find(key_of(question));
  if (found == entries_.end()) {
    return false;
  }
  Entry& entry = found->second;
  entry.last_frame = frame_;
  return !entry.problem.empty() || entry.fetched->revision == revision_;
}

void BufferCache::store(const Question& question, BufferAnswer answer) {
  Entry& entry = entries_[key_of(question)];
  entry.last_frame = frame_;
  entry.problem = std::move(answer.problem);
  if (entry.problem.empty()) {
    entry.fetched =
        Fetched{.what = std::move(answer.what), .serial = answer.id, .revision = revision_};
    if (auto* cells = std::get_if<Cells>(&entry.fetched->what)) {
      if (question.interleaving) {
        *cells = split_channels(*cells, *question.interleaving);
      }
      summarise(*cells, *entry.fetched);
    }
  }
  bytes_ -= entry.bytes;
  entry.bytes = entry_overhead + (entry.fetched ? bytes_held(*entry.fetched) : 0);
  bytes_ += entry.bytes;
}

// Frees a quarter of the budget at a time, least recently used first, so that it seldom sorts.
void BufferCache::evict() {
  if (bytes_ <= budget_) {
    return;
  }
  std::vector<decltype(entries_)::iterator> unused;
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    if (entry->second.last_frame != frame_) {
      unused.push_back(entry);
    }
  }
  std::ranges::sort(unused, {}, [](auto entry) { return entry->second.last_frame; });
  for (const auto entry : unused) {
    if (bytes_ > budget_ / 4 * 3) {
      bytes_ -= entry->second.bytes;
      entries_.erase(entry);
    }
  }
}

}  // namespace kernelpad::gui::buffers

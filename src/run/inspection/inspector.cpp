#include "run/inspection/inspector.h"

#include <algorithm>

#include "run/inspection/summaries.h"

namespace kernelpad {

std::vector<BufferInfo> Inspector::buffers() const {
  std::vector<BufferInfo> infos;
  for (const PlannedBuffer& buffer : run_->plan().buffers) {
    infos.push_back({buffer.name, buffer.type, buffer.shape, buffer.is_output()});
  }
  return infos;
}

BufferAnswer Inspector::answer(const BufferQuery& query) {
  BufferAnswer answer = {query.id};
  try {
    if (query.buffer >= run_->plan().buffers.size()) {
      throw Error("the run has no such buffer");
    }
    std::visit(
        [&]<typename What>(const What& what) {
          if constexpr (std::is_same_v<What, ExpectedQuery>) {
            answer.what = expected(query.buffer, what);
          } else {
            answer.what = summarise(contents_for(query), what);
          }
        },
        query.what);
  } catch (const Error& error) {
    answer.problem = error.what();
  }
  run_->device().take_output();  // an expression may print
  return answer;
}

Contents Inspector::contents_for(const BufferQuery& query) {
  const PlannedBuffer& buffer = run_->plan().buffers[query.buffer];
  Contents contents = {run_->device(), buffer.type, buffer.count};
  const uint16_t poison = buffer.is_output() ? poison_of(buffer.type) : 0;
  if (query.before) {
    contents.address = run_->initial(query.buffer).address;
    contents.poison = poison;
    contents.narrow_poison_counts = true;
  } else {
    contents.address = run_->result(query.buffer).address;
    contents.marks = marks_of(query.buffer);
    // A check knows better which elements are unwritten.
    contents.poison = run_->checkers(query.buffer).empty() ? poison : 0;
  }
  return contents;
}

Address Inspector::marks_of(size_t buffer) {
  std::vector<Checker*> failed = run_->checkers(buffer);
  std::erase_if(failed, [](const Checker* checker) { return !checker->found_mismatches(); });
  if (failed.empty()) {
    return 0;
  }
  if (!marks_.contains(buffer)) {
    std::unique_ptr<Memory> marks =
        run_->device().allocate(run_->plan().buffers[buffer].count, {"the marks of mismatches"});
    run_->device().fill(marks->region(), 0);
    for (Checker* checker : failed) {
      checker->mark_mismatches(marks->region().address);
    }
    marks_[buffer] = std::move(marks);
  }
  return marks_[buffer]->region().address;
}

Expected Inspector::expected(size_t buffer, const ExpectedQuery& query) {
  const PlannedBuffer& planned = run_->plan().buffers[buffer];
  if (query.index >= planned.count) {
    throw Error("the buffer has no such element");
  }
  const uint64_t offset = scalar_at(planned.type, query.offset).offset;
  Expected best;
  for (Checker* checker : run_->checkers(buffer)) {
    Expected next = checker->expected_at(query.index, offset);
    if (next.failed) {
      return next;
    }
    if (best.check.empty() || (next.value && !best.value)) {
      best = std::move(next);
    }
  }
  return best;
}

}  // namespace kernelpad

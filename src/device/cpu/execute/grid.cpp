#include "device/cpu/execute/grid.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <map>
#include <mutex>

#include "device/cpu/execute/block.h"
#include "device/cpu/execute/faults.h"

namespace kernelpad::cpu {
namespace {

using Clock = std::chrono::steady_clock;

// A launch that ends sooner than this is not worth waking other threads for.
constexpr std::chrono::microseconds solo_time{50};

// After a fault, the blocks of the next so many threads run for a few turns, to count the threads
// that do the same. Lower blocks run on, in case they fault too, unless they seem to wait for it.
constexpr uint64_t threads_counted = 16384;
constexpr uint64_t turns_counted = 16;
constexpr uint64_t polls_after_fault = 256;

struct Resident {
  std::unique_ptr<Block> block;
  uint64_t turns = 0;
  uint64_t grace = 0;  // turns that it has had since a fault, which count towards dropping it
};

// What a block left behind.
struct Remains {
  std::string output;
  std::optional<Finding> fault;
  bool brief = false;  // whether it took few enough turns to be counted on every run
};

// What one host thread has in hand.
struct Worker {
  std::vector<Resident> residents;
  std::unique_ptr<Block> spare;
  uint64_t next = 0;  // the blocks that it has claimed and not started
  uint64_t end = 0;
};

class Grid {
 public:
  Grid(Context& context, ThreadPool& pool, const std::atomic<bool>& stop)
      : context_(context),
        pool_(pool),
        stop_(stop),
        blocks_(context.launch.grid.volume()),
        claim_size_(std::clamp<uint64_t>(blocks_ / (pool.threads() * 32), 1, 128)),
        blocks_counted_(threads_counted /
                        std::max<uint64_t>(context.launch.block.volume(), warp_lanes)),
        most_resident_(resident_block_limit(
            context.launch.block.volume(),
            uint64_t{context.program.static_shared_bytes} + context.launch.dynamic_shared_bytes)) {}

  void run(std::string& output) {
    work(pool_.threads() > 1 && blocks_ > 1);
    pool_.finish();
    std::optional<Finding> fault;
    for (auto& [index, remains] : remains_) {
      if (!is_wanted(index)) {
        break;
      }
      output += remains.output;
      if (!fault) {
        fault = std::move(remains.fault);
      } else if (remains.fault && remains.brief) {
        add_if_alike(*fault, *remains.fault);
      }
    }
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    if (fault) {
      throw Fault(*fault);
    }
    if (stop_) {
      throw Error(Status::stopped, "the launch was stopped");
    }
  }

 private:
  bool is_wanted(uint64_t index) const {
    const uint64_t faulty = first_faulty_.load(std::memory_order_relaxed);
    return index <= faulty || index - faulty <= blocks_counted_;
  }

  bool is_ending() const {
    return stop_.load(std::memory_order_relaxed) || failed_.load(std::memory_order_relaxed);
  }

  void work(bool may_call_helpers) {
    try {
      run_blocks(may_call_helpers);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      failed_ = true;
    }
  }

  // One block at a time, unless all that are resident wait for memory to change: it may be a block
  // that has not started that will change it.
  void run_blocks(bool may_call_helpers) {
    const Clock::time_point solo_end =
        may_call_helpers ? Clock::now() + solo_time : Clock::time_point();
    Worker worker;
    size_t wanted = 1;
    while (true) {
      while (worker.residents.size() < wanted && start_block(worker)) {
      }
      if (worker.residents.empty()) {
        return;
      }
      const bool all_polling = give_turns(worker);
      wanted = all_polling ? std::min(2 * worker.residents.size(), most_resident_) : 1;
      if (may_call_helpers && Clock::now() > solo_end) {
        may_call_helpers = false;
        context_.parallel = true;
        pool_.start([this] { work(false); });
      }
    }
  }

  bool start_block(Worker& worker) {
    if (worker.next == worker.end) {
      worker.next = next_block_.fetch_add(claim_size_, std::memory_order_relaxed);
      worker.end = worker.next + claim_size_;
    }
    if (worker.next >= blocks_ || !is_wanted(worker.next) || is_ending()) {
      return false;
    }
    worker.residents.push_back(
        {worker.spare ? std::move(worker.spare) : std::make_unique<Block>(context_)});
    worker.residents.back().block->start(worker.next++);
    return true;
  }

  // Returns whether every block was polling.
  bool give_turns(Worker& worker) {
    bool all_polling = true;
    for (Resident& resident : worker.residents) {
      const Pause pause = is_ending() ? Pause::idle : resident.block->run();
      all_polling &= pause == Pause::polling;
      ++resident.turns;
      if (resident.block->fault) {
        note_fault(resident.block->index());
      }
      if (pause == Pause::idle || should_drop(resident, pause)) {
        keep_remains(resident);
        worker.spare = std::move(resident.block);
      }
    }
    std::erase_if(worker.residents, [](const Resident& resident) { return !resident.block; });
    return all_polling;
  }

  void note_fault(uint64_t index) {
    const std::scoped_lock lock(mutex_);
    first_faulty_ = std::min(first_faulty_.load(), index);
  }

  bool should_drop(Resident& resident, Pause pause) const {
    const uint64_t faulty = first_faulty_.load(std::memory_order_relaxed);
    const uint64_t index = resident.block->index();
    if (index > faulty) {
      return resident.turns >= turns_counted;
    }
    if (index == faulty) {
      return ++resident.grace >= turns_counted;
    }
    return faulty != UINT64_MAX && pause == Pause::polling && ++resident.grace >= polls_after_fault;
  }

  void keep_remains(const Resident& resident) {
    Block& block = *resident.block;
    if (!block.output.empty() || block.fault) {
      const std::scoped_lock lock(mutex_);
      remains_[block.index()] = {std::move(block.output), std::move(block.fault),
                                 resident.turns <= turns_counted};
    }
  }

  Context& context_;
  ThreadPool& pool_;
  const std::atomic<bool>& stop_;
  const uint64_t blocks_;
  const uint64_t claim_size_;
  const uint64_t blocks_counted_;
  const uint64_t most_resident_;
  std::atomic<uint64_t> first_faulty_ = UINT64_MAX;
  std::atomic<bool> failed_ = false;

  alignas(cache_line) std::atomic<uint64_t> next_block_ = 0;
  std::mutex mutex_;
  std::map<uint64_t, Remains> remains_;
  std::exception_ptr failure_;
};

}  // namespace

uint64_t resident_block_limit(uint32_t threads, uint64_t shared_bytes) {
  constexpr uint64_t multiprocessors = 132;
  constexpr uint64_t blocks_each = 32;
  constexpr uint64_t threads_each = 2048;
  constexpr uint64_t shared_bytes_each = 228 << 10;
  constexpr uint64_t reserved_shared_bytes = 1 << 10;
  return multiprocessors *
         std::min({blocks_each, threads_each / align_up(std::max(threads, 1U), warp_lanes),
                   shared_bytes_each / (shared_bytes + reserved_shared_bytes)});
}

void run_grid(Context& context, ThreadPool& pool, const std::atomic<bool>& stop,
              std::string& output) {
  Grid(context, pool, stop).run(output);
}

}  // namespace kernelpad::cpu

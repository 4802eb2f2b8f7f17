#include "run/execution/launcher.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>

#include <fmt/format.h>

#include "device/check_launch.h"

namespace kernelpad {
namespace {

using Clock = std::chrono::steady_clock;

// With no addresses in its arguments yet.
Launch unbound(const PlannedLaunch& planned) {
  Launch launch = {planned.grid, planned.block, planned.shared_bytes, planned.cooperative};
  std::ranges::transform(planned.arguments, std::back_inserter(launch.arguments),
                         &PackedValue::bytes);
  return launch;
}

Launch bound(const PlannedLaunch& planned, const Workspace& workspace) {
  Launch launch = unbound(planned);
  for (size_t index = 0; index < planned.arguments.size(); ++index) {
    for (const PointerSlot& slot : planned.arguments[index].pointers) {
      const Address address = workspace.region(slot.buffer).address + slot.bytes_in;
      std::memcpy(launch.arguments[index].data() + slot.offset, &address, sizeof(address));
    }
  }
  return launch;
}

// Queues every launch before it waits for any, so that streams can overlap.
class Launcher {
 public:
  Launcher(const Workspace& workspace, Stage stage, const ProgressSink& sink)
      : workspace_(workspace), device_(workspace.device()), sink_(sink), progress_{stage} {
    for (const PlannedLaunch& launch : workspace.launches()) {
      progress_.total += launch.repeat;
    }
    sink_(progress_);
  }

  void queue(const PlannedLaunch& planned) {
    // Events inside a series show progress, and are kept few since they add to its time.
    constexpr uint64_t marks_in_series = 10;
    const uint64_t step = std::max<uint64_t>(planned.repeat / marks_in_series, 1);
    Kernel& kernel = workspace_.kernel(planned);
    const Launch launch = bound(planned, workspace_);
    Stream* stream = stream_named(planned.stream);
    Series series;
    while (series.size() < (planned.repeat + step - 1) / step + 1) {
      series.push_back({device_.create_event()});
    }
    auto mark = series.begin();
    record(*mark++, stream);
    for (uint64_t turn = 1; turn <= planned.repeat; ++turn) {
      device_.launch(kernel, launch, stream);
      advance(++queued_);
      if (turn % step == 0 || turn == planned.repeat) {
        record(*mark++, stream);
      }
    }
    series_.push_back(std::move(series));
  }

  void collect(std::vector<LaunchReport>& reports) {
    for (size_t index = 0; index < series_.size(); ++index) {
      const Series& series = series_[index];
      for (const Mark& mark : series) {
        mark.event->wait();
        advance(mark.launches_before);
      }
      const uint64_t count = workspace_.launches()[index].repeat;
      const double ms = series.back().event->milliseconds_since(*series.front().event);
      reports[index].count = count;
      reports[index].ms = ms / static_cast<double>(count);
    }
  }

 private:
  struct Mark {
    std::unique_ptr<Event> event;
    uint64_t launches_before = 0;
  };
  using Series = std::vector<Mark>;

  Stream* stream_named(const std::string& name) {
    if (!name.empty() && !streams_.contains(name)) {
      streams_[name] = device_.create_stream();
    }
    return name.empty() ? nullptr : streams_[name].get();
  }

  void record(Mark& mark, Stream* stream) {
    device_.record(*mark.event, stream);
    mark.launches_before = queued_;
  }

  // Queueing takes time only on a device that runs at once or whose queue is full, so it counts
  // too.
  void advance(uint64_t done) {
    const Clock::time_point now = Clock::now();
    if (now - reported_ > std::chrono::milliseconds(50) && done > progress_.done) {
      reported_ = now;
      progress_.done = done;
      sink_(progress_);
    }
  }

  const Workspace& workspace_;
  Device& device_;
  const ProgressSink& sink_;
  Progress progress_;
  Clock::time_point reported_ = Clock::now();
  uint64_t queued_ = 0;
  std::map<std::string, std::unique_ptr<Stream>> streams_;
  std::vector<Series> series_;
};

}  // namespace

void validate_launches(const Workspace& workspace) {
  for (const PlannedLaunch& launch : workspace.launches()) {
    const Kernel& kernel = workspace.kernel(launch);
    try {
      check_launch(workspace.device().info(), kernel, unbound(launch));
    } catch (const Error& error) {
      throw Error(fmt::format("cannot launch {}: {}", launch.name, error.what()), launch.where);
    }
  }
}

std::vector<LaunchReport> describe_launches(const std::vector<PlannedLaunch>& launches) {
  std::vector<LaunchReport> reports;
  reports.reserve(launches.size());
  for (const PlannedLaunch& launch : launches) {
    reports.push_back({launch.name, launch.grid, launch.block});
  }
  return reports;
}

void run_launches(const Workspace& workspace, Stage stage, const ProgressSink& progress,
                  std::vector<LaunchReport>& reports) {
  Launcher launcher(workspace, stage, progress);
  try {
    for (const PlannedLaunch& launch : workspace.launches()) {
      launcher.queue(launch);
    }
  } catch (const Error&) {
    if (workspace.device().healthy()) {
      launcher.collect(reports);
    }
    throw;
  }
  launcher.collect(reports);
  workspace.device().synchronize();
  workspace.inspect_guards();
}

}  // namespace kernelpad

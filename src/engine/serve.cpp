#include "engine/serve.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>

#include "device/cpu/cpu_device.h"
#include "device/cuda/cuda_device.h"
#include "engine/channel.h"
#include "engine/protocol.h"
#include "run/inspection/inspector.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// Listens on a thread of its own, since the main thread may never come back from NVRTC or a kernel.
class Connection {
 public:
  Connection(std::function<void()> on_cancel, std::function<void()> before_exit)
      : channel_(take(STDIN_FILENO), take(STDOUT_FILENO)) {
    // A terminal's Ctrl-C reaches the whole group, but only the client should act on it.
    std::signal(SIGINT, SIG_IGN);
    channel_.send(greeting);
    std::thread([this, cancel = std::move(on_cancel), tidy = std::move(before_exit)] {
      listen(cancel);
      tidy();
      _exit(0);
    }).detach();
  }

  void send(const Message& message) { channel_.send(encode(message)); }

  Message next() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [&] { return !inbox_.empty(); });
    Message message = std::move(inbox_.front());
    inbox_.pop_front();
    return message;
  }

 private:
  // Moves a standard stream aside, so that nothing that a library prints can enter the protocol.
  static Descriptor take(int stream) {
    Descriptor taken(fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
    dup2(nothing.get(), stream);
    return taken;
  }

  void listen(const std::function<void()>& on_cancel) {
    for (std::string frame; channel_.receive(frame) == Transfer::done;) {
      Message message = decode(frame);
      if (std::holds_alternative<Cancel>(message)) {
        on_cancel();
        continue;
      }
      const std::scoped_lock lock(mutex_);
      inbox_.push_back(std::move(message));
      arrived_.notify_one();
    }
  }

  Channel channel_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Message> inbox_;
};

DeviceOffer make_offer(const std::string& selector) {
  const cuda::Survey survey = selector == "cpu" ? cuda::Survey() : cuda::survey();
  DeviceOffer offer = {.list = {survey.gpus, survey.driver_version, survey.problem}};
  offer.list.devices.push_back(cpu::describe());
  if (const DeviceInfo* chosen = offer.list.find(selector)) {
    offer.chosen = *chosen;
  } else if (survey.gpus.empty()) {
    offer.problem = "no GPU can be used: " + survey.problem;
  } else {
    std::vector<std::string> names;
    std::ranges::transform(survey.gpus, std::back_inserter(names), &DeviceInfo::selector);
    offer.problem = fmt::format("there is no {}, only {}", selector, listed(names));
  }
  return offer;
}

std::unique_ptr<Device> open_device(const DeviceOffer& offer, CallLog& log) {
  if (!offer.chosen) {
    throw Error(Status::no_device, offer.problem);
  }
  return offer.chosen->kind == DeviceKind::cpu ? with_log(cpu::open(), log)
                                               : cuda::open(offer.chosen->index, &log);
}

}  // namespace

void serve_compiler() {
  Compiler compiler;
  Connection connection([] {}, [&] { compiler.remove_files(); });
  describe_toolkit();  // loads NVRTC while the client prepares its first job
  while (true) {
    connection.send(compiler.compile(std::get<CompileJob>(connection.next())));
  }
}

void serve_device(const std::string& selector) {
  std::atomic<Device*> running = nullptr;
  const auto cancel = [&] {
    if (Device* device = running; device == nullptr || !device->interrupt()) {
      _exit(0);
    }
  };
  Connection connection(cancel, [] {});
  const DeviceOffer offer = make_offer(selector);
  connection.send(offer);

  // The context is made while the client compiles.
  CallLog log;
  log.start_step("Open the device");
  std::unique_ptr<Device> device;
  RunResult refusal = {.healthy = false};
  try {
    device = open_device(offer, log);
    running = device.get();
  } catch (const Error& error) {
    record_error(refusal.report, error);
  }
  log.start_step("");

  std::optional<Inspector> inspector;
  while (true) {
    Message message = connection.next();
    if (const auto* query = std::get_if<BufferQuery>(&message)) {
      connection.send(inspector.value().answer(*query));
    } else if (device) {
      inspector.reset();
      auto run = std::make_unique<Run>(std::get<Plan>(std::move(message)), *device, log);
      Report report = run->execute([&](const Progress& now) { connection.send(now); });
      RunResult result = {std::move(report), device->healthy(), {}, log.take()};
      if (run->plan().inspectable && run->has_buffers()) {
        result.buffers = inspector.emplace(std::move(run)).buffers();
      }
      connection.send(Message(std::move(result)));
    } else {
      connection.send(refusal);
    }
  }
}

}  // namespace kernelpad

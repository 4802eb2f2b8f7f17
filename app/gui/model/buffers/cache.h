#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "model/buffers/channels.h"
#include "run/inspection/query.h"

namespace kernelpad::gui::buffers {

struct ValueRange {
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();

  bool empty() const { return least > most; }
  // NaN changes nothing.
  void include(double low, double high) {
    least = low < least ? low : least;
    most = high > most ? high : most;
  }
  // From 0 at the least to 1 at the most; one half if they are equal. Each number is halved, so
  // that the distance between any two doubles is finite.
  double share(double value) const {
    return least < most ? (value / 2 - least / 2) / (most / 2 - least / 2) : 0.5;
  }
};

// A buffer, before or after the launches.
struct Contents {
  std::string buffer;
  bool before = false;
};

struct Question {
  Contents contents;
  decltype(BufferQuery::what) what;
  std::optional<Interleaving> interleaving;  // of cells that are to be split into channels
};

struct Fetched {
  decltype(BufferAnswer::what) what;
  ValueRange range;     // of cells
  uint8_t marks = 0;    // of any cell
  uint64_t serial = 0;  // no two answers have the same
  uint64_t revision = 0;
};

// What the device has told of a run's buffers, in bounded memory. A frame looks up what it shows
// and never waits; what it lacked is asked for when it ends.
class BufferCache {
 public:
  explicit BufferCache(uint64_t budget_bytes = uint64_t{96} << 20) : budget_(budget_bytes) {}

  // What the last frame showed stays, as older, until this run's answers replace it.
  void begin_run(uint64_t revision, std::vector<BufferInfo> buffers);
  const std::vector<BufferInfo>& buffers() const { return buffers_; }
  uint64_t revision() const { return revision_; }

  void begin_frame(std::vector<BufferAnswer> answers);
  // The queries to send. There are none until the last ones are answered, so that none is answered
  // twice, and few at a time, so that a view that has moved on is soon served.
  std::vector<BufferQuery> end_frame();

  // Null until there is an answer, which may be an older run's. It lasts until the frame ends.
  const Fetched* get(const Question& question);
  // As `get`, but asks for nothing.
  const Fetched* peek(const Question& question);
  // Asks once all else has been answered.
  void prefetch(const Question& question);

  // What the lookups since the last call have met with.
  struct Lookups {
    bool older = false;
    bool missing = false;
    std::string problem;
  };
  Lookups take_lookups();

  uint64_t bytes() const { return bytes_; }

 private:
  using Key = std::tuple<std::array<uint64_t, 9>, bool, std::string>;
  struct Entry {
    std::optional<Fetched> fetched;
    std::string problem;  // why this run has no answer
    uint64_t bytes = 0;
    uint64_t last_frame = 0;
  };

  static Key key_of(const Question& question);
  bool is_settled(const Question& question);
  void store(const Question& question, BufferAnswer answer);
  void evict();

  uint64_t budget_;
  std::vector<BufferInfo> buffers_;
  uint64_t revision_ = 0;
  std::map<Key, Entry> entries_;
  uint64_t bytes_ = 0;
  uint64_t frame_ = 0;
  std::vector<Question> wanted_;
  std::vector<Question> wished_;
  std::map<uint64_t, Question> asked_;  // by id
  uint64_t last_id_ = 0;
  Lookups lookups_;
};

}  // namespace kernelpad::gui::buffers

#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "lab/results/row.hpp"

namespace navbench {

// What a job is doing. In `none` it runs navbench's own code.
enum class Stage : std::uint8_t { none, build, update, query, optimum };

// One use of an algorithm's code.
struct Call {
  Stage stage = Stage::none;
  std::size_t entry = 0;
  std::int64_t query = 0;  // as in the rows; for a build or an update, the first query that needs it

  bool operator==(const Call&) const = default;
};

// A call that threw, crashed or hung.
struct Failure {
  Call call;
  Status status = Status::wrong;
  std::string note;
  bool is_last = false;  // the planner entry is given no further query
};

// The cause is a phrase such as "crashed (Aborted)".
Failure make_failure(const Call& call, Status status, const std::string& cause);
// Call it in a handler. Throws again what is no fault of the algorithm: Interrupted, InputError, Unsupported and
// a lack of memory.
Failure failure_from_exception(const Call& call);
// Names the algorithm, the map and the query, which the row need only have the columns for.
std::string describe_failure(const Failure& failure, const Row& row);

// The call under way, in memory that another process can read, even after this one has died.
class Activity {
 public:
  // The row names the scenario and the map.
  void begin(const Call& call, const Row& row);
  void end() { set_stage(Stage::none); }

  Call call() const { return {stage_, entry_, query_}; }
  // Changes whenever a call begins or ends.
  std::uint64_t serial() const { return serial_; }
  void set_thread(int thread) { thread_ = thread; }
  int thread() const { return thread_; }
  const char* scenario() const { return scenario_.data(); }
  const char* map() const { return map_.data(); }

 private:
  using Name = std::array<char, 256>;

  void set_stage(Stage stage);

  std::atomic<std::uint64_t> serial_ = 0;
  std::atomic<Stage> stage_ = Stage::none;
  std::atomic<std::size_t> entry_ = 0;
  std::atomic<std::int64_t> query_ = 0;
  std::atomic<int> thread_ = 0;
  Name scenario_{};
  Name map_{};
};

// How a worker process is to measure, after what became of those before it.
struct Attempt {
  Activity* activity = nullptr;
  std::vector<bool> is_left_out;  // by planner entry, or empty; another attempt fills in these rows
  std::vector<Failure> failures;  // these calls are not made again

  bool measures(std::size_t entry) const { return is_left_out.empty() || !is_left_out[entry]; }
  bool measures_all() const { return std::ranges::count(is_left_out, true) == 0; }
  const Failure* find(const Call& call) const;

  // Makes the call, unless it is known to fail.
  template <class Work>
  std::optional<Failure> make(const Call& call, const Row& row, Work work) const {
    if (const Failure* const known = find(call)) return *known;
    struct Running {
      Activity* activity;
      ~Running() {
        if (activity != nullptr) activity->end();
      }
    } const running{activity};
    if (activity != nullptr) activity->begin(call, row);
    try {
      work();
    } catch (...) {
      return failure_from_exception(call);
    }
    return std::nullopt;
  }
};

}  // namespace navbench

#pragma once

#include <variant>

#include "core/base/child_process.hpp"
#include "lab/config/timing_options.hpp"
#include "lab/execute/run_context.hpp"
#include "lab/results/journal.hpp"

namespace navbench {

using MeasurePart = std::function<Batch(Batch::Key)>;
// The result may keep maps and indexes from one part to the next.
using MakeMeasurePart = std::function<MeasurePart(const RunContext&)>;

// A process that measures parts for us, and that we can watch.
class Worker {
 public:
  // What ended it. The row has the scenario and the map.
  struct Death {
    Failure failure;
    Row place;
  };

  Worker(const TimingOptions& options, RunContext context, const MakeMeasurePart& make);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Throws what measuring would. After a death, the worker is of no further use.
  std::variant<Batch, Death> measure(Batch::Key key);

 private:
  class Channel;

  void serve(Channel& channel, const MakeMeasurePart& make);
  double patience_with(const Call& call) const;
  Death death(Status status, const std::string& cause) const;

  const TimingOptions& options_;
  RunContext context_;
  std::shared_ptr<Activity> activity_;
  std::unique_ptr<Channel> channel_;
  std::optional<ChildProcess> process_;
  bool is_idle_ = true;
};

}  // namespace navbench

#pragma once

#include <list>

#include "lab/execute/worker.hpp"

namespace navbench {

// Measures parts so that an algorithm that crashes or hangs costs only its own rows.
//
// Where TimingOptions::isolation asks for it, the algorithms take their turns together in a worker process. If that
// dies, the part is measured again with the suspects in workers of their own, and without the call that failed.
// Python algorithms and outside programs always stay in this process.
class Isolator {
 public:
  Isolator(const TimingOptions& options, RunContext context, MakeMeasurePart make);

  Batch measure_part(Batch::Key key, std::size_t query_count);

 private:
  // Planner entries that are measured in one process.
  struct Group {
    std::vector<std::size_t> entries;
    bool is_isolated = true;
    std::vector<Failure> failures = {};
    MeasurePart in_process = {};
    std::unique_ptr<Worker> worker = {};
  };

  RunContext context_for(const Group& group);
  // Nothing where its worker died; then the groups have been arranged for another attempt.
  std::optional<Batch> attempt(Group& group, Batch::Key key);
  void split(Group& group, const Worker::Death& death);
  void blame(Group& solo, Worker::Death death);
  bool is_plugin(std::size_t entry) const { return options_.spec_of(entry).algorithm().origin == Origin::plugin; }

  const TimingOptions& options_;
  RunContext context_;
  MakeMeasurePart make_;
  std::list<Group> groups_;
  std::size_t answers_left_ = 0;  // of this part, so that a second attempt does not count as progress twice
};

// As measure() in map_planners.hpp.
std::vector<Row> measure_isolated(engine::Map& map, std::span<const Row> queries, const TimingOptions& options,
                                  const RunContext& context);

}  // namespace navbench

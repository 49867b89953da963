#pragma once

#include "core/base/random.hpp"
#include "io/scenarios/timeline.hpp"
#include "lab/execute/extension.hpp"

namespace navbench {

// One pass through the edits and queries of a changing map, in file order. Each planner entry has a map of its own, so
// that its cost of updating is its own. Answers are judged on a map that is built afresh after each change, so that a
// fault in an update cannot hide itself.
class Replay {
 public:
  // The options and the context outlive this.
  Replay(Timeline timeline, MovementRule rule, const TimingOptions& options, const RunContext& context,
         std::size_t pass);

  // Brings the indexes to where they would stand after this query, without asking it.
  void pass_by(const Row& query);

  // The queries are the measurement's, and come after all earlier ones.
  void run(std::span<const Row> queries, Measurement& measurement, const Extension* extension = nullptr);

  // Of the indexes as they were first built.
  std::vector<IndexReport> reports() const;

 private:
  struct EditedMap {
    std::unique_ptr<engine::Map> map;  // from its first query on
    std::unique_ptr<engine::Pathfinder> pathfinder;
    Nanoseconds update_ns = 0;       // since its last query
    std::int64_t edits = 0;          // likewise
    std::optional<Failure> failure;  // after which its indexes cannot be trusted
  };

  void apply_edits(std::span<const std::size_t> turns, const Row& next_query);
  void build(std::size_t entry, const Row& next_query);
  void take_turn(std::size_t entry, const Row& next_query, Measurement::Positions queries, Judges& judges,
                 Measurement& measurement);

  Timeline timeline_;
  MapSource source_;
  const TimingOptions& options_;
  const RunContext& context_;
  std::size_t pass_;
  Random random_;
  BuildMonitor monitor_;
  BuildProgress progress_;
  std::vector<EditedMap> maps_;  // by planner entry
};

}  // namespace navbench

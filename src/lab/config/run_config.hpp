#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/this_program.hpp"
#include "lab/config/plan.hpp"
#include "lab/config/timing_options.hpp"
#include "lab/tasks/generate/workload.hpp"

namespace navbench {

struct Shard {
  std::size_t index;
  std::size_t count;
};

struct Jobs {
  std::size_t count = 1;
  bool pinned = false;
  std::string crash_mark = {};  // see CrashReport
};

// All that a run is told. A front end fills it in, directly or through the table of run_options.hpp.
struct RunConfig {
  Selection selection;  // one of its inputs may be a suite
  TimingOptions timing{.specs = parse_specs({"dijkstra,astar,pra,tra"})};
  Jobs jobs;
  std::vector<std::string> outputs;  // "-" is CSV on standard output
  std::string samples_file;
  std::size_t query_count = 100;  // for each input that is a map
  std::size_t edit_every = 0;     // of those queries; 0 for no edits
  std::string scenario_file;      // to which those queries are saved
  std::optional<Shard> shard;
  bool strict = false;
  bool resume = false;
  bool force = false;  // no backup is made of an earlier result
  bool is_dry_run = false;
  bool prints_ranking = false;   // so that a run that is too short for one goes on
  bool measures_memory = false;  // after the timing, at the cost of one more build for each set and algorithm

  std::set<std::string_view> given;                // the keys of the options that a suite must leave alone
  std::vector<std::string> remarks;                // on files that options named, for whoever starts the run
  std::vector<std::string> command;                // for the record
  std::filesystem::path program = this_program();  // likewise: the file that holds navbench's code

  QueryDraw query_draw() const {
    const bool is_free = !given.contains("queries");
    return {is_free && edit_every > 0 ? Workload::usual_queries(edit_every) : query_count, timing.seed,
            std::ranges::max(timing.radii), is_free, edit_every};
  }
};

}  // namespace navbench

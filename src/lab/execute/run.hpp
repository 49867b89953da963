#pragma once

#include <stop_token>

#include "lab/config/run_config.hpp"

namespace navbench {

// Hears what a run does. Calls come from the run's threads, one at a time, and never during a timing on that thread.
class Observer {
 public:
  virtual ~Observer() = default;

  // No remark comes twice.
  virtual void on_notice(const std::string& /*remark*/) {}
  virtual void on_start(std::size_t /*total_answers*/) {}
  virtual void on_progress(std::size_t /*new_answers*/) {}
  // In the order of the result file. Those of a resumed run come too.
  virtual void on_rows(std::span<const Row> /*rows*/) {}
};

struct RunResult {
  Json record;                 // the keys `schema`, `meta` and `indexes`
  bool has_rows = false;       // not after a dry run, nor where there was nothing left to resume
  bool has_only_maps = false;  // as its inputs, so that all queries were drawn
};

// From the inputs to the result files, by way of the journal. It shares nothing with other runs in the process. Throws
// InputError, or Interrupted once a stop is requested; the journal keeps what was finished.
RunResult run(const RunConfig& config, Observer& observer, std::stop_token stop = {});

}  // namespace navbench

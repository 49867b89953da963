#pragma once

#include "bench/jobs.hpp"
#include "cli/commands.hpp"

namespace navbench {

struct Shard {
  std::size_t index;
  std::size_t count;
};

struct RunArguments {
  Selection selection;
  Method method;
  Jobs jobs;
  std::vector<std::string> outputs;
  std::string samples_file;
  std::optional<Shard> shard;
  bool strict = false;
  bool resume = false;
  bool is_dry_run = false;
};

// From the plan to the result files, by way of the journal.
Outcome run_benchmark(RunArguments arguments, Invocation& invocation);

// Of a finished run.
Outcome outcome_of(const Json& record, bool strict);

// Throws InputError where an output is this input.
void require_no_overwriting(const std::filesystem::path& input, const std::vector<std::string>& outputs);

}  // namespace navbench

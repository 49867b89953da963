#include "lab/execute/jobs.hpp"

#include <fstream>
#include <mutex>
#include <thread>

#include <fmt/format.h>
#include <sched.h>

#include "core/base/notice.hpp"
#include "lab/execute/crash_report.hpp"
#include "lab/execute/isolation.hpp"

namespace navbench {
namespace {

#if defined(__linux__)

// Those that this process may use. Second threads of a core come last, as two jobs on one core slow each other.
std::vector<int> usable_processors() {
  cpu_set_t allowed;
  std::vector<int> processors;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return processors;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &allowed)) processors.push_back(processor);
  }
  std::stable_partition(processors.begin(), processors.end(), [](int processor) {
    int first_sibling = processor;
    std::ifstream(fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", processor)) >>
        first_sibling;
    return first_sibling == processor;
  });
  return processors;
}

bool pin_this_thread(int processor) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(processor, &only);
  return sched_setaffinity(0, sizeof only, &only) == 0;
}

#else

std::vector<int> usable_processors() { return std::vector<int>(std::thread::hardware_concurrency()); }
bool pin_this_thread(int /*processor*/) { return false; }

#endif

MakeMeasurePart measure_scenario(const PlannedScenario& planned, const TimingOptions& options) {
  return [&](const RunContext& context) {
    return std::bind_front(&ScenarioRun::measure_part, std::make_shared<ScenarioRun>(planned, options, context));
  };
}

}  // namespace

bool has_more_jobs_than_cores(const Jobs& jobs) {
  const std::size_t cores = usable_processors().size();
  return cores > 0 && jobs.count > cores;
}

void measure_parts(const Plan& plan, std::span<const Batch::Key> parts, const TimingOptions& options, const Jobs& jobs,
                   const RunContext& context, const std::function<void(Batch)>& take) {
  const std::vector<int> processors = usable_processors();
  std::atomic<std::size_t> next_part = 0;
  std::mutex handing_over;
  std::exception_ptr failure;
  const auto work = [&](std::size_t job) {
    try {
      if (jobs.pinned && (processors.empty() || !pin_this_thread(processors[job % processors.size()]))) {
        context.notify("this system does not let a job be tied to a core, so --pin has no effect");
      }
      CrashReport crash_report(options, jobs.crash_mark);
      RunContext own = context;
      own.shares_process = std::min(jobs.count, parts.size()) > 1;
      own.attempt.activity = crash_report.activity();
      std::optional<Isolator> run;
      for (std::size_t part = next_part++, scenario = SIZE_MAX; part < parts.size(); part = next_part++) {
        if (std::exchange(scenario, parts[part].scenario) != parts[part].scenario)
          run.emplace(options, own, measure_scenario(plan.scenarios[scenario], options));
        Batch batch = run->measure_part(parts[part], part_size(plan.scenarios[scenario], parts[part].part));
        const std::lock_guard lock(handing_over);
        take(std::move(batch));
      }
    } catch (...) {
      next_part = parts.size();
      const std::lock_guard lock(handing_over);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t job = 1; job < std::min(jobs.count, parts.size()); ++job) others.emplace_back(work, job);
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace navbench

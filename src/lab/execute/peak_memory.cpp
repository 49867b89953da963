#include "lab/execute/peak_memory.hpp"

#include <fstream>

#include <sys/mman.h>

#include "core/base/child_process.hpp"
#include "io/text/file_names.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace navbench {
namespace {

// A figure of /proc/self/status, in bytes; 0 where there is none.
std::int64_t own_status(std::string_view key) {
  std::ifstream status("/proc/self/status");
  std::int64_t kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == key) status >> kilobytes;
  }
  return 1024 * kilobytes;
}

// False where the system cannot do that.
bool restart_peak() {
#if defined(__GLIBC__)
  malloc_trim(0);  // Else freed pages would be used again, and not counted.
#endif
  return static_cast<bool>(std::ofstream("/proc/self/clear_refs") << '5' << std::flush);
}

// A number that a child process can hand back.
std::shared_ptr<std::int64_t> share_number() {
  void* const page = mmap(nullptr, sizeof(std::int64_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw std::bad_alloc();
  return {static_cast<std::int64_t*>(page), [](std::int64_t* number) { munmap(number, sizeof *number); }};
}

}  // namespace

void PeakMemory::add(const Batch& batch) {
  constexpr std::size_t kKeptQueries = 8;
  const auto demand = [](const Row& row) { return std::tuple(row.memory_bytes, row.expanded, row.length); };
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const Row& row = batch.rows[i];
    const std::size_t entry = i % options_.entry_count();
    if (row.status == Status::wrong || has_hung(row)) failed_.insert(entry);
    if (!row.time_ns) continue;
    std::vector<Row>& kept =
        loads_.try_emplace({batch.key.scenario, row.map, entry}, Load{batch.key.scenario, entry}).first->second.queries;
    if (kept.size() == kKeptQueries && demand(row) <= demand(kept.back())) continue;
    kept.insert(std::ranges::upper_bound(kept, demand(row), std::greater(), demand), row);
    if (kept.size() > kKeptQueries) kept.pop_back();
  }
  for (const Json& index : batch.indexes) {
    for (std::size_t entry = 0; entry < options_.entry_count(); ++entry) {
      const auto load = loads_.find({batch.key.scenario, index["map"], entry});
      if (load == loads_.end() || !is_used_by(index, options_.spec_of(entry).text(), options_.radius_of(entry)))
        continue;
      load->second.index_bytes += index["bytes"].is_number() ? index["bytes"].get<double>() : 0;
      load->second.build_ns += index["build_ns"].get<double>();
    }
  }
}

// In bytes; 0 where it is not known.
std::int64_t PeakMemory::measure_here(const Load& load) const {
  const PlannedScenario& planned = plan_.scenarios[load.scenario];
  const Row& first = load.queries.front();
  const MapSource& source =
      *std::ranges::find(planned.maps, first.map, [](const MapSource& map) { return plain_name(map.file); });
  engine::Map map(source, planned.map_at(source, first.query));
  if (planned.heading.is_changing) map.expect_edits(options_.update_mode);
  TimingOptions unhurried = options_;
  unhurried.build_budget = kNoTimeLimit;

  if (!restart_peak()) return 0;
  const std::int64_t before = own_status("RssAnon:");
  const auto pathfinder = unhurried.make_pathfinder(load.entry, map);
  for (const Row& query : load.queries) pathfinder->find(query.start(), query.goal());
  // Pages of files are the program's code, and saved indexes.
  std::int64_t peak = own_status("VmHWM:") - own_status("RssFile:") - own_status("RssShmem:") - before;
  std::int64_t indexes = 0;
  for (const IndexReport& report : pathfinder->reports()) {
    indexes += static_cast<std::int64_t>(report.size.bytes);
    if (report.load_ns) peak += static_cast<std::int64_t>(report.size.bytes);
  }
  // Small indexes may fit into pages that the process had already.
  return std::max(peak, indexes);
}

void PeakMemory::measure(Json& scenarios, const RunContext& context) const {
  std::map<std::pair<std::string, std::size_t>, const Load*> largest;  // by set and planner entry
  for (const auto& [key, load] : loads_) {
    const Origin origin = options_.spec_of(load.entry).algorithm().origin;
    if (failed_.contains(load.entry) || origin == Origin::python || origin == Origin::program) continue;
    const Load*& known = largest[{plan_.scenarios[load.scenario].set, load.entry}];
    if (known == nullptr || load.size() > known->size()) known = &load;
  }
  for (const auto& [key, chosen] : largest) {
    const Load& load = *chosen;
    const std::shared_ptr<std::int64_t> bytes = share_number();
    ChildProcess child([&] {
      try {
        *bytes = measure_here(load);
      } catch (...) {
        *bytes = 0;
      }
    });
    double patience_ns = 6e10 + 10 * load.build_ns;
    for (const Row& query : load.queries) patience_ns += 10 * static_cast<double>(query.time_ns.value_or(0));
    for (const Stopwatch watch; !child.wait_for_end(0.05) && static_cast<double>(watch.elapsed()) < patience_ns;)
      context.throw_if_stopped();
    if (*bytes <= 0) continue;
    const Row& row = load.queries.front();
    for (Json& scenario : scenarios) {
      if (scenario["position"] != load.scenario) continue;
      scenario["peak_memory"].push_back(
          {{"map", row.map}, {"algorithm", row.algorithm}, {"radius", json_number(row.radius)}, {"bytes", *bytes}});
    }
  }
}

}  // namespace navbench

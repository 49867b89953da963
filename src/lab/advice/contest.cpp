#include "lab/advice/contest.hpp"

#include <algorithm>
#include <cmath>

#include "core/world/index_store.hpp"
#include "lab/results/ranking.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {
namespace {

double excess_of(const Summary::Sample& sample) {
  return !std::isnan(sample.excess) ? sample.excess : sample.proven ? 0 : INFINITY;
}

void add_quality(Contest::Entrant& entrant, const Summary::Queries& queries) {
  for (const std::uint32_t query : queries) {
    const Summary::Sample sample = entrant.entry->sample(query);
    if (sample.present) entrant.frame_ns = std::fmax(entrant.frame_ns, sample.frame_ns());
    if (sample.status != Status::ok) continue;
    const double excess = excess_of(sample);
    entrant.is_proven = entrant.is_proven && sample.proven;
    entrant.worst_excess = std::max(entrant.worst_excess, excess);
    entrant.excess.add(excess);
  }
}

void add_index_costs(Contest::Entrant& entrant, const std::set<std::uint32_t>& sources) {
  for (const auto& [source, overhead] : entrant.entry->overheads) {
    if (!sources.contains(source) || overhead.indexes.empty()) continue;
    entrant.build_ms.add(overhead.build_ms());
    entrant.index_mb.add(overhead.megabytes());
    entrant.has_index = entrant.has_index == true || std::ranges::any_of(overhead.indexes, [](const auto& index) {
                          return !is_form_of_map(index.first);
                        });
  }
}

// On one map, each update is shared among the queries that it serves. Were it left in one unit, the bootstrap would
// miss rare edits altogether.
void share_out_updates(Contest::Entrant& entrant, const Summary::Queries& queries) {
  std::size_t served_end = queries.size();
  for (std::size_t first = queries.size(); first-- > 0;) {
    const double update = entrant.entry->sample(queries[first]).update_ns;
    if (!(update > 0)) continue;
    for (std::size_t i = first; i < served_end; ++i)
      entrant.unit_ns[queries[i] % entrant.unit_ns.size()] += update / static_cast<double>(served_end - first);
    served_end = first;
  }
}

double least_passes(const Summary& summary) {
  std::optional<double> least;
  for (const Json& meta : summary.metas()) {
    const Json stated = find_in(meta, "/passes");
    const double passes = stated.is_number() ? stated.get<double>() : 1;
    least = std::min(least.value_or(passes), passes);
  }
  return least.value_or(1);
}

}  // namespace

Contest::Contest(const Summary& summary, const std::vector<const Summary::PlannerEntry*>& entries,
                 const Summary::Queries& queries)
    : passes_(least_passes(summary)) {
  const auto is_common = [&](std::uint32_t query) {
    return std::ranges::all_of(entries, [&](const Summary::PlannerEntry* entry) { return entry->solved(query); });
  };
  const auto map_of = [&](std::uint32_t query) {
    const auto& [set, scenario, map] = summary.source_of(query).name;
    return std::pair<std::string_view, std::string_view>(set, map);
  };
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> maps;
  std::set<std::uint32_t> sources;
  for (const std::uint32_t query : queries) {
    if (!is_common(query)) continue;
    ++query_count_;
    if (sources.insert(summary.source_id(query)).second) maps.emplace(map_of(query), maps.size());
  }
  map_count_ = maps.size();
  if (query_count_ == 0) return;

  // The bootstrap draws whole maps. The queries of a single one are dealt out, so that no lead rests on a few of them.
  constexpr std::size_t kUnitsOfOneMap = 20;
  const std::size_t units = map_count_ > 1 ? map_count_ : query_count_ >= 2 * kUnitsOfOneMap ? kUnitsOfOneMap : 1;
  for (const Summary::PlannerEntry* const entry : entries) {
    Entrant& entrant = ranking_.emplace_back(Entrant{.entry = entry, .unit_ns = std::vector<double>(units)});
    add_quality(entrant, queries);
    add_index_costs(entrant, sources);
  }
  for (const std::uint32_t query : queries) {
    if (!sources.contains(summary.source_id(query))) continue;
    const std::size_t unit = map_count_ > 1 ? maps[map_of(query)] : query % units;
    const bool is_compared = is_common(query);
    for (Entrant& entrant : ranking_) {
      const Summary::Sample sample = entrant.entry->sample(query);
      const double update = std::isnan(sample.update_ns) ? 0 : sample.update_ns;
      const double time = update + (is_compared ? sample.time_ns : 0);
      if (is_compared) entrant.compared_excess.add(excess_of(sample));
      entrant.update_ns += update;
      entrant.edits += sample.edits;
      if (sample.edits > 0) entrant.worst_edit_ns = std::max(entrant.worst_edit_ns, update / sample.edits);
      entrant.total_ns += time;
      entrant.unit_ns[unit] += map_count_ > 1 ? time : time - update;
    }
  }
  if (map_count_ == 1) {
    Summary::Queries on_map = queries;
    std::erase_if(on_map, [&](std::uint32_t query) { return !sources.contains(summary.source_id(query)); });
    for (Entrant& entrant : ranking_) share_out_updates(entrant, on_map);
  }
  std::ranges::stable_sort(ranking_, {}, &Entrant::total_ns);
}

Contest::Lead Contest::lead(const Entrant& first, const Entrant& other) const {
  std::vector<PairedTotals> units(first.unit_ns.size());
  for (std::size_t unit = 0; unit < units.size(); ++unit) units[unit] = {other.unit_ns[unit], first.unit_ns[unit]};
  const std::optional<Interval> interval = bootstrap_ratio(units, 0.95);
  return {other.total_ns / std::max(first.total_ns, 1.0), map_count_ > 1 ? interval : std::nullopt,
          is_tie(first.total_ns * passes_, other.total_ns * passes_) || (interval && interval->low <= 1)};
}

}  // namespace navbench

// How a summary takes in its rows; summary_table.cpp makes the figures.

#include "lab/results/summary.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "lab/results/run_record.hpp"
#include "lab/results/timing_notes.hpp"

namespace navbench {
namespace {

float excess_percent(const Row& row) {
  const auto cost = row.cost_or_length();
  const auto optimum = row.optimum();
  if (!cost || !optimum) return NAN;
  return static_cast<float>(*optimum > 0 ? std::clamp(100 * (*cost / *optimum - 1), 0.0, 1e30) : 0);
}

float or_nan(std::optional<std::int64_t> value) { return value ? static_cast<float>(*value) : NAN; }

std::string text_at(const Json& object, const std::string& path) {
  const Json value = find_in(object, path);
  return value.is_string() ? value.get<std::string>() : "";
}

}  // namespace

void Summary::add(const Row& row) {
  auto entry = std::ranges::find_if(entries_, [&](const PlannerEntry& known) {
    return known.radius == row.radius && known.algorithm == row.algorithm;
  });
  if (entry == entries_.end()) entry = entries_.insert(entry, {row.algorithm, row.radius, row.model});
  if (row.clock == "own" || row.clock == "python") entry->clock = row.clock;
  const std::uint32_t query = find_query(row, *entry);
  if (query >= entry->samples.size()) entry->samples.resize(query + 1);
  // An older file does not count edits, so each update stands for one.
  const auto edits = static_cast<float>(row.edits.value_or(row.update_ns > 0 ? 1 : 0));
  entry->samples[query] = {or_nan(row.time_ns),
                           or_nan(row.expanded),
                           excess_percent(row),
                           or_nan(row.update_ns),
                           edits,
                           or_nan(row.memory_bytes),
                           row.status,
                           true,
                           row.proven.value_or(false)};
  has_updates_ = has_updates_ || row.update_ns;
  for (const auto& [name, value] : row.counters) {
    if (!value) continue;
    if (std::ranges::count(counters_, name) == 0) counters_.push_back(name);
    std::deque<float>& values = entry->counters[name];
    if (query >= values.size()) values.resize(query + 1, NAN);
    values[query] = static_cast<float>(std::clamp(*value, -1e30, 1e30));
  }
}

void Summary::add_record(const Json& record) {
  add_indexes(find_in(record, "/indexes"));
  if (!record.contains("meta")) return;
  programs_.insert(program_of(record));
  Json options = options_of(record);
  rules_.insert(
      dump(Json::array({options["moves"], options["diagonal_cost"], options["costs"], options["step_cost"]})));
  timing_warnings_.merge(TimingNotes::from(record["meta"]).warnings);
}

std::vector<std::string> Summary::warnings() const {
  std::vector<std::string> warnings(timing_warnings_.begin(), timing_warnings_.end());
  if (programs_.size() > 1) warnings.push_back(describe_mixed_programs(programs_));
  if (rules_.size() > 1)
    warnings.emplace_back("these results are of different movement rules; summarise each rule on its own");
  return warnings;
}

void Summary::add_indexes(const Json& indexes) {
  for (const Json& index : indexes) {
    const auto source = source_ids_.find({text_at(index, "/set"), text_at(index, "/scenario"), text_at(index, "/map")});
    const Json build_ns = find_in(index, "/build_ns");
    const Json bytes = find_in(index, "/bytes");
    if (source == source_ids_.end() || !build_ns.is_number() || !bytes.is_number()) continue;
    const Json users = find_in(index, "/used_by");
    const Json radii = find_in(index, "/radii");
    for (PlannerEntry& entry : entries_) {
      if (std::find(users.begin(), users.end(), entry.algorithm) == users.end()) continue;
      if (std::find(radii.begin(), radii.end(), entry.radius) == radii.end()) continue;
      entry.overheads[source->second].indexes[text_at(index, "/index")] = {build_ns, bytes};
    }
  }
}

std::uint32_t Summary::find_source(const Row& row) {
  if (!sources_.empty()) {
    const auto& [set, scenario, map] = sources_[last_source_].name;
    if (set == row.set && scenario == row.scenario && map == row.map) return last_source_;
  }
  const auto [known, is_new] = source_ids_.try_emplace({row.set, row.scenario, row.map}, sources_.size());
  if (is_new) sources_.push_back({known->first});
  return last_source_ = known->second;
}

std::uint32_t Summary::find_query(const Row& row, const PlannerEntry& entry) {
  const std::int64_t bucket = row.bucket.value_or(0);
  if (!std::in_range<std::uint32_t>(row.query) || !std::in_range<std::int32_t>(bucket)) {
    throw InputError("query and bucket take numbers of at most nine digits, and query none below 0");
  }
  const std::uint32_t source = find_source(row);
  auto& ids = sources_[source].ids;
  const auto new_id = static_cast<std::uint32_t>(queries_.size());
  auto known = std::lower_bound(ids.begin(), ids.end(), std::pair<std::uint32_t, std::uint32_t>(row.query, 0));
  if (known == ids.end() || known->first != row.query) known = ids.emplace(known, row.query, new_id);
  std::uint32_t id = known->second;
  while (entry.sample(id).present) {
    if (queries_[id].again == 0) queries_[id].again = new_id;
    id = queries_[id].again;
  }
  if (id == new_id) queries_.push_back({source, static_cast<std::int32_t>(bucket)});
  return id;
}

}  // namespace navbench

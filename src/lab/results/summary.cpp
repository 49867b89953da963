// How a summary takes in its rows; summary_table.cpp makes the figures.

#include "lab/results/summary.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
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

// Spreadsheets keep some ten digits.
std::uint32_t hash_ends(const Row& row) {
  std::array<float, 6> ends{};
  std::ranges::transform(row.ends(), ends.begin(), [](double value) { return static_cast<float>(value); });
  return static_cast<std::uint32_t>(
      std::hash<std::string_view>()({reinterpret_cast<const char*>(ends.data()), sizeof ends}));
}

std::string text_at(const Json& object, const std::string& path) {
  const Json value = find_in(object, path);
  return value.is_string() ? value.get<std::string>() : "";
}

}  // namespace

double Summary::Overhead::build_ms() const {
  double total = 0;
  for (const auto& [name, cost] : indexes) total += cost.first;
  return total / 1e6;
}

double Summary::Overhead::megabytes() const {
  double total = 0;
  for (const auto& [name, cost] : indexes) total += cost.second;
  return total / 1e6;
}

void Summary::add(const Row& row) {
  auto entry = std::ranges::find_if(entries_, [&](const PlannerEntry& known) {
    return known.radius == row.radius && known.algorithm == row.algorithm;
  });
  if (entry == entries_.end()) entry = entries_.insert(entry, {row.algorithm, row.radius, row.model});
  if (row.clock == "own" || row.clock == "python") entry->clock = row.clock;
  const std::uint32_t query = find_query(row, *entry);
  if (query >= entry->samples.size()) entry->samples.resize(query + 1);
  entry->samples[query] = {or_nan(row.time_ns),
                           or_nan(row.expanded),
                           excess_percent(row),
                           or_nan(row.update_ns),
                           static_cast<float>(row.edits.value_or(0)),
                           or_nan(row.first_move_ns),
                           or_nan(row.max_call_ns),
                           or_nan(row.calls),
                           row.status,
                           true,
                           row.proven.value_or(false)};
  has_updates_ = has_updates_ || row.update_ns;
  has_pieces_ = has_pieces_ || (row.max_call_ns && row.max_call_ns < row.time_ns);
  for (const auto& [name, value] : row.counters) {
    if (!value) continue;
    if (std::ranges::count(counters_, name) == 0) counters_.push_back(name);
    std::deque<float>& values = entry->counters[name];
    if (query >= values.size()) values.resize(query + 1, NAN);
    values[query] = static_cast<float>(std::clamp(*value, -1e30, 1e30));
  }
}

std::size_t Summary::begin(const Json& record) {
  const Problem problem(record);
  const auto is_same = [&](const Problem& known) { return known.differences_from(problem).empty(); };
  problem_ = std::ranges::find_if(problems_, is_same) - problems_.begin();
  if (problem_ == problems_.size()) problems_.emplace_back();
  problems_[problem_].extend(problem);
  return problem_;
}

std::string Summary::describe_problem(std::size_t problem) const {
  std::set<std::string> differences;
  for (const Problem& other : problems_) differences.merge(problems_[problem].differences_from(other));
  return fmt::format("{}", fmt::join(differences, ", "));
}

Summary::Queries Summary::queries_of(std::size_t problem) const {
  Queries queries;
  for (std::uint32_t id = 0; id < queries_.size(); ++id) {
    if (source_of(id).problem == problem) queries.push_back(id);
  }
  return queries;
}

// A run makes more edits than --edit-every says where it would otherwise meet too few. So on each map they are weighed
// to that rate. The time of one edit stays as it is.
void Summary::weigh_edits(std::size_t edit_every) {
  edit_every_[problem_] = edit_every;
  const Queries queries = queries_of(problem_);
  for (PlannerEntry& entry : entries_) {
    std::map<std::uint32_t, std::pair<double, double>> counts;  // by source: the edits that are due, and those made
    for (const std::uint32_t query : queries) {
      if (!entry.sample(query).present) continue;
      counts[source_id(query)].first += 1 / static_cast<double>(edit_every);
      counts[source_id(query)].second += entry.sample(query).edits;
    }
    for (const std::uint32_t query : queries) {
      if (entry.sample(query).edits == 0) continue;
      const auto [due, made] = counts[source_id(query)];
      entry.samples[query].update_ns *= static_cast<float>(due / made);
      entry.samples[query].edits *= static_cast<float>(due / made);
    }
  }
}

void Summary::add_record(const Json& record) {
  add_overheads(record);
  if (const Json rate = find_in(record, "/meta/options/edit_every"); rate.is_number_integer() && rate > 0)
    weigh_edits(rate);
  for (const std::string& caveat : texts_in(find_in(record, "/caveats"))) caveats_.insert(caveat);
  if (!find_in(record, "/meta").is_object()) return;
  programs_.insert(program_of(record));
  timing_warnings_.merge(TimingNotes::from(record["meta"]).warnings);
  Json& meta = metas_.emplace_back(record["meta"]);
  for (const char* const list : {"inputs", "scenarios"}) meta.erase(list);
}

std::vector<std::string> Summary::caveats() const {
  std::vector<std::string> caveats(caveats_.begin(), caveats_.end());
  std::map<std::size_t, std::set<Json>> shards;  // by their number in all
  for (const Json& meta : metas_) {
    if (const Json count = find_in(meta, "/shard/count"); count.is_number_unsigned())
      shards[count].insert(find_in(meta, "/shard/index"));
  }
  for (const auto& [count, given] : shards) {
    if (given.size() < count)
      caveats.push_back(
          fmt::format("these rows are only {} of the {} shards of a run; merge them all first", given.size(), count));
  }
  return caveats;
}

std::vector<std::string> Summary::remarks() const {
  std::set<std::string> remarks;
  for (const Json& meta : metas_) {
    const Json by_spec = find_in(meta, "/remarks");
    for (const auto& [spec, remark] : by_spec.items()) {
      if (remark.is_string() && std::ranges::count(algorithms(), spec) > 0) remarks.insert(remark.get<std::string>());
    }
  }
  return {remarks.begin(), remarks.end()};
}

std::map<std::string, std::string> Summary::declared_names() const {
  std::map<std::string, std::string> declared;
  std::map<std::string, std::set<std::string>> libraries;  // by declared name
  std::map<std::string, std::string> names;
  for (const Json& meta : metas_) {
    const Json plugins = find_in(meta, "/plugins");
    for (const auto& [spec, plugin] : plugins.items()) {
      const Json name = find_in(plugin, "/name");
      if (!name.is_string() || name.get<std::string>().empty()) continue;
      names[spec] = declared[spec] = name.get<std::string>();
      for (const std::string_view part : split(spec, ':')) {
        if (part.starts_with("lib=")) {
          libraries[declared[spec]].emplace(part);
        } else if (part != "plugin") {
          names[spec].append(":").append(part);
        }
      }
    }
  }
  std::erase_if(names, [&](const auto& named) { return libraries[declared[named.first]].size() > 1; });
  return names;
}

std::vector<std::string> Summary::warnings() const {
  std::vector<std::string> warnings = caveats();
  warnings.insert(warnings.end(), timing_warnings_.begin(), timing_warnings_.end());
  if (programs_.size() > 1) warnings.push_back(describe_mixed_programs(programs_));
  if (problems_.size() > 1) {
    warnings.push_back(
        fmt::format("these results are of different problems, which are kept apart: one has {}, and another {}",
                    describe_problem(0), describe_problem(1)));
  }
  return warnings;
}

void Summary::add_overheads(const Json& record) {
  const auto find = [&](const Json& scenario, const Json& map) {
    return source_ids_.find(
        {problem_, {text_at(scenario, "/set"), text_at(scenario, "/scenario"), text_at(map, "/map")}});
  };
  for (const Json& index : find_in(record, "/indexes")) {
    const auto source = find(index, index);
    const Json build_ns = find_in(index, "/build_ns");
    const Json bytes = find_in(index, "/bytes");
    if (source == source_ids_.end() || !build_ns.is_number()) continue;
    for (PlannerEntry& entry : entries_) {
      if (is_used_by(index, entry.algorithm, entry.radius))
        entry.overheads[source->second].indexes[text_at(index, "/index")] = {
            build_ns, bytes.is_number() ? bytes.get<double>() : NAN};
    }
  }
  for (const Json& scenario : find_in(record, "/meta/scenarios")) {
    for (const Json& peak : find_in(scenario, "/peak_memory")) {
      const auto source = find(scenario, peak);
      if (source == source_ids_.end() || !find_in(peak, "/bytes").is_number()) continue;
      for (PlannerEntry& entry : entries_) {
        if (entry.algorithm == text_at(peak, "/algorithm") && find_in(peak, "/radius") == entry.radius)
          entry.overheads[source->second].peak_bytes = peak["bytes"].get<double>();
      }
    }
  }
}

std::uint32_t Summary::find_source(const Row& row) {
  if (!sources_.empty() && sources_[last_source_].problem == problem_) {
    const auto& [set, scenario, map] = sources_[last_source_].name;
    if (set == row.set && scenario == row.scenario && map == row.map) return last_source_;
  }
  const auto [known, is_new] = source_ids_.try_emplace({problem_, {row.set, row.scenario, row.map}}, sources_.size());
  if (is_new) sources_.push_back({known->first.second, problem_});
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
  const std::uint32_t ends = hash_ends(row);
  while (id != new_id && (entry.sample(id).present || queries_[id].ends != ends)) {
    if (queries_[id].again == 0) queries_[id].again = new_id;
    id = queries_[id].again;
  }
  if (id == new_id) queries_.push_back({source, static_cast<std::int32_t>(bucket), ends});
  return id;
}

}  // namespace navbench

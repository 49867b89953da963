#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "lab/results/run_record.hpp"
#include "lab/results/statistics.hpp"
#include "lab/results/summary.hpp"

namespace navbench {

// The planner entries of one radius on one group of queries.
class Summary::Comparison {
 public:
  // An algorithm that solved nothing here is listed, but does not empty the comparison of the others.
  Comparison(const Summary& summary, const Queries& queries, double radius, std::string baseline)
      : summary_(summary), queries_(queries), common_(queries), baseline_(std::move(baseline)) {
    for (const PlannerEntry& entry : summary.entries_) {
      const auto solved = [&](std::uint32_t query) { return entry.solved(query); };
      if (entry.radius != radius || std::ranges::none_of(queries, solved)) continue;
      std::erase_if(common_, std::not_fn(solved));
      if (entry.algorithm == baseline_) reference_ = &entry;
    }
    for (const std::uint32_t query : common_) sources_.insert(summary.queries_[query].source);
    if (!summary.has_updates_) return;
    std::ranges::copy_if(queries, std::back_inserter(changing_),
                         [&](std::uint32_t query) { return sources_.contains(summary.queries_[query].source); });
  }

  static std::vector<Table::Heading> headings(const Summary& summary) {
    constexpr auto kEvery = Table::Panel::every;
    constexpr auto kSecond = Table::Panel::second;
    constexpr auto kFirst = Table::Panel::first;
    constexpr auto kNone = Table::Panel::none;
    constexpr auto kMinimum = Table::Best::minimum;
    constexpr auto kMaximum = Table::Best::maximum;
    const auto of_calls = summary.has_pieces_ || summary.frame_us_ ? Table::Panel::third : kNone;
    std::vector<Table::Heading> all{{"algorithm", "algorithm", 0, kEvery},
                                    {"model", "model"},
                                    {"radius", "radius", -1, kEvery},
                                    {"queries", "queries"},
                                    {"solved", "solved", 0, kFirst, kMaximum},
                                    {"wrong", "wrong"},
                                    {"compared", "compared"},
                                    {"mean_us", "mean us", 2, kFirst, kMinimum},
                                    {"median_us", "median us", 2, kFirst, kMinimum},
                                    {"speedup", "speed-up", 2, kFirst, kMaximum},
                                    {"mean_expanded", "expanded", 1},
                                    {"mean_excess_percent", "excess %", 3, kFirst, kMinimum},
                                    {"p95_excess_percent", "p95 %", 3, kFirst, kMinimum},
                                    {"proven_percent", "proven %", 1, kFirst, kMaximum},
                                    {"p5_us", "p5 us", 2, kSecond, kMinimum},
                                    {"p25_us", "p25 us", 2, kNone, kMinimum},
                                    {"p75_us", "p75 us", 2, kNone, kMinimum},
                                    {"p95_us", "p95 us", 2, kSecond, kMinimum},
                                    {"p99_us", "p99 us", 2, kSecond, kMinimum},
                                    {"speedup_low", "speed-up from", 2, kSecond},
                                    {"speedup_high", "to", 2, kSecond},
                                    {"median_excess_percent", "median %", 3, kNone, kMinimum},
                                    {"p75_excess_percent", "p75 %", 3, kNone, kMinimum},
                                    {"max_excess_percent", "worst %", 2, kSecond, kMinimum},
                                    {"build_ms", "index ms", 2, kSecond, kMinimum},
                                    {"index_mb", "index MB", 2, kSecond, kMinimum},
                                    {"break_even", "break-even", 0, kSecond},
                                    {"mean_update_us", "update us a query", 2, kNone, kMinimum},
                                    {"baseline", "baseline", 0, kNone},
                                    {"clock", "clock", 0, kNone},
                                    {"update_per_edit_us", "update us an edit", 2, kSecond, kMinimum},
                                    {"no_path", "no path", 0, kSecond},
                                    {"limit", "limit", 0, kSecond},
                                    {"max_us", "max us", 2, kSecond, kMinimum},
                                    {"max_update_us", "max update us", 2, kSecond, kMinimum},
                                    {"peak_memory_mb", "peak MB", 2, kSecond, kMinimum},
                                    {"partial", "partial", 0, kSecond},
                                    {"mean_us_margin", "margin us", 2, kNone},
                                    {"mean_expanded_margin", "margin expanded", 1, kNone},
                                    {"mean_excess_percent_margin", "margin %", 3, kNone},
                                    {"mean_first_move_us", "first move us", 2, of_calls, kMinimum},
                                    {"mean_calls", "calls", 1, of_calls},
                                    {"p99_call_us", "p99 longest call us", 2, of_calls, kMinimum},
                                    {"max_call_us", "max call us", 2, of_calls, kMinimum}};
    if (summary.frame_us_) all.push_back({"within_frame_percent", "within a frame %", 1, of_calls, kMaximum});
    return all;
  }

  double count(const PlannerEntry& entry, std::optional<Status> status) const {
    return static_cast<double>(std::ranges::count_if(queries_, [&](std::uint32_t query) {
      const Sample sample = entry.sample(query);
      return sample.present && sample.status == status.value_or(sample.status);
    }));
  }

  std::vector<Table::Value> row(const PlannerEntry& entry) const {
    const double solved = count(entry, Status::ok);
    const auto compared = solved > 0 ? std::span(common_) : std::span<const std::uint32_t>();
    const auto values = [&](auto member, double unit) {
      Values result;
      for (const std::uint32_t query : compared) result.add(entry.sample(query).*member / unit);
      return result;
    };
    const Values expanded = values(&Sample::expanded, 1);
    const auto proven = values(&Sample::proven, 0.01).mean();
    Values time = values(&Sample::time_ns, 1e3);
    Values excess = values(&Sample::excess, 1);
    const SpeedUp gain = solved > 0 ? speedup_over_baseline(entry) : SpeedUp{};
    const Costs costs = costs_of(entry);
    const Updates updates = updates_of(entry);
    const Maxima maxima = maxima_of(entry);
    const auto cell = Table::cell;
    Frames frames = frames_of(entry);
    std::vector<Table::Value> all{entry.algorithm,
                                  std::string(name_of(entry.model)),
                                  entry.radius,
                                  count(entry, std::nullopt),
                                  solved,
                                  count(entry, Status::wrong),
                                  static_cast<double>(compared.size()),
                                  cell(time.mean()),
                                  cell(time.quantile(0.5)),
                                  cell(gain.speedup),
                                  cell(expanded.mean()),
                                  cell(excess.mean()),
                                  cell(excess.quantile(0.95)),
                                  cell(proven),
                                  cell(time.quantile(0.05)),
                                  cell(time.quantile(0.25)),
                                  cell(time.quantile(0.75)),
                                  cell(time.quantile(0.95)),
                                  cell(time.quantile(0.99)),
                                  cell(gain.low),
                                  cell(gain.high),
                                  cell(excess.quantile(0.5)),
                                  cell(excess.quantile(0.75)),
                                  cell(excess.quantile(1)),
                                  cell(costs.build_ms.mean()),
                                  cell(costs.megabytes.mean()),
                                  cell(gain.break_even),
                                  cell(updates.per_query_us()),
                                  baseline_,
                                  entry.clock,
                                  cell(updates.per_edit_us()),
                                  count(entry, Status::no_path),
                                  count(entry, Status::limit),
                                  cell(maxima.time_us),
                                  cell(maxima.update_us),
                                  cell(maxima.megabytes),
                                  count(entry, Status::partial),
                                  cell(time.margin()),
                                  cell(expanded.margin()),
                                  cell(excess.margin()),
                                  cell(values(&Sample::first_move_ns, 1e3).mean()),
                                  cell(values(&Sample::calls, 1).mean()),
                                  cell(frames.call_us.quantile(0.99)),
                                  cell(frames.call_us.quantile(1))};
    if (summary_.frame_us_) all.push_back(cell(frames.percent_within.mean()));
    return all;
  }

  Table::Value counter_mean(const PlannerEntry& entry, const std::string& name) const {
    const auto counter = entry.counters.find(name);
    if (counter == entry.counters.end() || count(entry, Status::ok) == 0) return {};
    Values values;
    for (const std::uint32_t query : common_) {
      if (query < counter->second.size()) values.add(counter->second[query]);
    }
    return Table::cell(values.mean());
  }

 private:
  struct SpeedUp {
    std::optional<double> speedup;
    std::optional<double> low;
    std::optional<double> high;
    std::optional<double> break_even;
  };

  struct Costs {
    Values build_ms;  // by source
    Values megabytes;
  };

  struct Updates {
    double total_ns = 0;
    double edits = 0;
    double queries = 0;

    std::optional<double> per_query_us() const {
      return queries > 0 ? std::optional(total_ns / queries / 1e3) : std::nullopt;
    }
    std::optional<double> per_edit_us() const {
      return edits > 0 ? std::optional(total_ns / edits / 1e3) : std::nullopt;
    }
  };

  struct Maxima {
    std::optional<double> time_us;
    std::optional<double> update_us;  // per edit
    std::optional<double> megabytes;  // as measured
  };

  struct Frames {
    Values call_us;  // the longest of each query
    Values percent_within;
  };

  // Over all the algorithm's rows, as the maxima are.
  Frames frames_of(const PlannerEntry& entry) const {
    Frames frames;
    for (const std::uint32_t query : queries_) {
      const Sample sample = entry.sample(query);
      if (!sample.present || std::isnan(sample.time_ns)) continue;
      frames.call_us.add((std::isnan(sample.max_call_ns) ? sample.time_ns : sample.max_call_ns) / 1e3);
      frames.percent_within.add(sample.frame_ns() / 1e3 <= summary_.frame_us_.value_or(0) ? 100 : 0);
    }
    return frames;
  }

  // Over all the algorithm's rows, compared or not: a query that finds no path holds up a frame like any other.
  Maxima maxima_of(const PlannerEntry& entry) const {
    const auto raise = [](std::optional<double>& maximum, double value) {
      if (!std::isnan(value)) maximum = std::max(maximum.value_or(value), value);
    };
    Maxima maxima;
    std::set<std::uint32_t> sources;
    for (const std::uint32_t query : queries_) {
      const Sample sample = entry.sample(query);
      if (!sample.present || sample.status == Status::unsupported) continue;
      raise(maxima.time_us, sample.time_ns / 1e3);
      if (sample.edits > 0) raise(maxima.update_us, sample.update_ns / 1e3 / sample.edits);
      sources.insert(summary_.queries_[query].source);
    }
    for (const auto& [source, overhead] : entry.overheads) {
      if (sources.contains(source)) raise(maxima.megabytes, overhead.peak_bytes.value_or(NAN) / 1e6);
    }
    return maxima;
  }

  Updates updates_of(const PlannerEntry& entry) const {
    Updates updates;
    for (const std::uint32_t query : changing_) {
      const Sample sample = entry.sample(query);
      if (sample.present && !std::isnan(sample.update_ns))
        updates = {updates.total_ns + sample.update_ns, updates.edits + sample.edits, updates.queries + 1};
    }
    return updates;
  }

  SpeedUp speedup_over_baseline(const PlannerEntry& entry) const {
    if (reference_ == nullptr) return {};
    std::map<std::pair<std::string_view, std::string_view>, PairedTotals> by_map;
    PairedTotals total;
    const auto add = [&](std::uint32_t query, float Sample::*member) {
      const PairedTotals times{reference_->sample(query).*member, entry.sample(query).*member};
      if (std::isnan(times.above + times.below)) return;
      const auto& [set, scenario, map] = summary_.sources_[summary_.queries_[query].source].name;
      for (PairedTotals* const sum : {&by_map[{set, map}], &total})
        *sum = {sum->above + times.above, sum->below + times.below};
    };
    for (const std::uint32_t query : common_) add(query, &Sample::time_ns);
    // An update counts even where the query after it has no path.
    for (const std::uint32_t query : changing_) add(query, &Sample::update_ns);
    if (total.above <= 0 || total.below <= 0) return {};
    SpeedUp gain{total.above / total.below};
    std::vector<PairedTotals> maps;
    maps.reserve(by_map.size());
    for (const auto& [name, totals] : by_map) maps.push_back(totals);
    if (const auto interval = bootstrap_ratio(maps, 0.95))
      std::tie(gain.low, gain.high) = std::tie(interval->low, interval->high);

    const auto build_ms = costs_of(entry).build_ms.mean();
    const auto reference_ms = costs_of(*reference_).build_ms.mean();
    const double saved_ms = (total.above - total.below) / 1e6 / static_cast<double>(common_.size());
    if (build_ms && reference_ms && saved_ms > 0)
      gain.break_even = std::ceil(std::max(*build_ms - *reference_ms, 0.0) / saved_ms);
    return gain;
  }

  Costs costs_of(const PlannerEntry& entry) const {
    Costs costs;
    for (const auto& [source, overhead] : entry.overheads) {
      if (!sources_.contains(source)) continue;
      if (overhead.indexes.empty()) continue;
      costs.build_ms.add(overhead.build_ms());
      costs.megabytes.add(overhead.megabytes());
    }

    return costs;
  }

  const Summary& summary_;
  const Queries& queries_;
  Queries common_;
  std::set<std::uint32_t> sources_;  // of the common queries
  Queries changing_;                 // where there are updates, all the queries of those sources
  std::string baseline_;
  const PlannerEntry* reference_ = nullptr;
};

std::vector<std::string_view> Summary::algorithms() const {
  std::vector<std::string_view> specs;
  for (const PlannerEntry& entry : entries_) {
    if (std::ranges::count(specs, entry.algorithm) == 0) specs.emplace_back(entry.algorithm);
  }
  return specs;
}

std::string Summary::choose_baseline(const std::string& wanted) const {
  const std::vector<std::string_view> algorithms = this->algorithms();
  if (wanted.empty()) {
    return std::string(algorithms.empty() || std::ranges::count(algorithms, "astar") > 0 ? "astar"
                                                                                         : algorithms.front());
  }
  if (std::ranges::count(algorithms, wanted) > 0) return wanted;
  throw InputError(fmt::format("the baseline {} has no rows; {}", quote(wanted), offer_choices(wanted, algorithms)));
}

std::map<Table::Value, Summary::Queries> Summary::group_queries(std::size_t problem, Grouping grouping) const {
  std::map<Table::Value, Queries> groups;
  for (const std::uint32_t id : queries_of(problem)) {
    const auto& [set, scenario, map] = sources_[queries_[id].source].name;
    Table::Value group;
    if (grouping == Grouping::set) group = set;
    if (grouping == Grouping::map) group = map;
    if (grouping == Grouping::bucket) group = static_cast<double>(queries_[id].bucket);
    groups[group].push_back(id);
  }
  return groups;
}

Table Summary::table(Grouping grouping, const std::string& baseline) const {
  Table table{Comparison::headings(*this), {}};
  for (const std::string& name : counters_) table.headings.push_back({"mean_" + name, name, 1});
  const std::string group_name(name_of(grouping));
  if (grouping != Grouping::all)
    table.headings.insert(table.headings.begin(), {group_name, group_name, 0, Table::Panel::every});
  if (problems_.size() > 1)
    table.headings.insert(table.headings.begin(), {"problem", "problem", 0, Table::Panel::every});
  const std::string chosen_baseline = choose_baseline(baseline);
  std::set<double> radii;
  for (const PlannerEntry& entry : entries_) radii.insert(entry.radius);
  const auto add_group = [&](std::size_t problem, const Table::Value& group, const Queries& queries) {
    for (const double radius : radii) {
      const Comparison comparison(*this, queries, radius, chosen_baseline);
      const std::size_t first_row = table.rows.size();
      for (const PlannerEntry& entry : entries_) {
        if (entry.radius != radius || comparison.count(entry, std::nullopt) == 0) continue;
        auto& row = table.rows.emplace_back();
        if (problems_.size() > 1) row.emplace_back(describe_problem(problem));
        if (grouping != Grouping::all) row.push_back(group);
        std::ranges::copy(comparison.row(entry), std::back_inserter(row));
        for (const std::string& name : counters_) row.push_back(comparison.counter_mean(entry, name));
        table.standings.push_back(
            {first_row, comparison.count(entry, Status::wrong) == 0 && comparison.count(entry, Status::ok) > 0});
      }
    }
  };
  for (std::size_t problem = 0; problem < problems_.size(); ++problem) {
    for (const auto& [group, queries] : group_queries(problem, grouping)) add_group(problem, group, queries);
  }
  return table;
}

std::string Summary::caption(const std::string& baseline) const {
  std::string text = fmt::format(
      "Figures are over the compared queries, which every algorithm solved. Speed-up is in total time, over {}; its\n"
      "range is a 95% bootstrap interval over maps. Excess is cost above the optimum of the algorithm's own model.\n"
      "Index costs are means per map; break-even is the queries on a map that pay for the extra build time.\n"
      "Maxima are over all queries. Peak memory is measured apart, building included; a dash means unknown.\n",
      choose_baseline(baseline));
  if (has_pieces_ || frame_us_)
    text += "The longest call of a query is what one frame must afford; its figures are over all queries.\n";
  if (has_updates_) text += "On changing maps, speed-up and break-even include the time of all updates.\n";
  for (const PlannerEntry& entry : entries_) {
    if (entry.clock == "own") text += fmt::format("{} was timed by its own clock.\n", entry.algorithm);
    if (entry.clock == "python")
      text += fmt::format("{} is written in Python, so its times include the interpreter's.\n", entry.algorithm);
  }
  for (const std::string& remark : remarks()) text += remark + '\n';
  return text;
}

}  // namespace navbench

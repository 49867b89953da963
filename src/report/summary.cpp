#include "report/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "core/names.hpp"

namespace navbench {
namespace {

class Values {
 public:
  void add(double value) {
    if (!std::isnan(value)) values_.push_back(value);
  }
  double sum() const { return std::accumulate(values_.begin(), values_.end(), 0.0); }
  Table::Value mean() const { return values_.empty() ? Table::Value() : sum() / static_cast<double>(values_.size()); }

  // Interpolated between neighbours, as in R and NumPy.
  Table::Value quantile(double share) {
    if (values_.empty()) return {};
    const double rank = share * static_cast<double>(values_.size() - 1);
    const auto below = values_.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values_.begin(), below, values_.end());
    const double above = below + 1 == values_.end() ? *below : *std::min_element(below + 1, values_.end());
    return *below + (above - *below) * (rank - std::floor(rank));
  }

 private:
  std::vector<double> values_;
};

double excess_percent(const Row& row) {
  if (!row.length || !row.optimal_length) return NAN;
  return *row.optimal_length > 0 ? std::max(100 * (*row.length / *row.optimal_length - 1), 0.0) : 0;
}

double or_nan(std::optional<std::int64_t> value) { return value ? static_cast<double>(*value) : NAN; }

}  // namespace

void Summary::add(const Row& row) {
  auto contender = std::ranges::find_if(contenders_, [&](const Contender& known) {
    return known.radius == row.radius && known.algorithm == row.algorithm;
  });
  if (contender == contenders_.end())
    contender = contenders_.insert(contender, {row.algorithm, row.radius, row.model, false, {}});
  contender->has_own_clock = contender->has_own_clock || row.clock == "own";
  const std::uint32_t query = find_query(row, *contender);
  if (query >= contender->samples.size()) contender->samples.resize(query + 1);
  contender->samples[query] = {or_nan(row.time_ns),
                               static_cast<float>(or_nan(row.expanded)),
                               static_cast<float>(excess_percent(row)),
                               row.status,
                               true,
                               row.proven.value_or(false)};
}

std::uint32_t Summary::find_query(const Row& row, const Contender& contender) {
  auto& [source, ids] = *query_ids_.try_emplace({row.set, row.scenario, row.map}).first;
  const auto new_id = static_cast<std::uint32_t>(queries_.size());
  std::uint32_t id = ids.try_emplace(row.query, new_id).first->second;
  while (contender.sample(id).present) {
    if (queries_[id].again == 0) queries_[id].again = new_id;
    id = queries_[id].again;
  }
  if (id == new_id) queries_.push_back({&source, row.bucket.value_or(0)});
  return id;
}

std::string Summary::choose_baseline(const std::string& wanted) const {
  std::vector<std::string_view> algorithms;
  for (const Contender& contender : contenders_) {
    if (std::ranges::count(algorithms, contender.algorithm) == 0) algorithms.emplace_back(contender.algorithm);
  }
  if (wanted.empty()) {
    return std::string(algorithms.empty() || std::ranges::count(algorithms, "astar") > 0 ? "astar"
                                                                                         : algorithms.front());
  }
  if (std::ranges::count(algorithms, wanted) > 0) return wanted;
  throw InputError(fmt::format("the baseline {} has no rows; {}", quote(wanted), offer_choices(wanted, algorithms)));
}

std::map<Table::Value, Summary::Queries> Summary::group_queries(Grouping grouping) const {
  std::map<Table::Value, Queries> groups;
  for (std::uint32_t id = 0; id < queries_.size(); ++id) {
    Table::Value group;
    if (grouping == Grouping::set) group = queries_[id].source->set;
    if (grouping == Grouping::map) group = queries_[id].source->map;
    if (grouping == Grouping::bucket) group = static_cast<double>(queries_[id].bucket);
    groups[group].push_back(id);
  }
  return groups;
}

std::vector<std::vector<Table::Value>> Summary::compare(const Queries& queries, double radius,
                                                        const std::string& baseline) const {
  // An algorithm that solved nothing here is listed, but does not empty the comparison of the others.
  Queries common = queries;
  const Contender* reference = nullptr;
  const auto solved_by = [](const Contender& contender) {
    return [&contender](std::uint32_t query) { return contender.sample(query).status == Status::ok; };
  };
  for (const Contender& contender : contenders_) {
    if (contender.radius != radius || std::ranges::none_of(queries, solved_by(contender))) continue;
    std::erase_if(common, std::not_fn(solved_by(contender)));
    if (contender.algorithm == baseline) reference = &contender;
  }
  Values reference_us;
  for (const std::uint32_t query : common) reference_us.add(reference ? reference->sample(query).time_ns / 1e3 : NAN);

  std::vector<std::vector<Table::Value>> rows;
  for (const Contender& contender : contenders_) {
    const auto count = [&](auto test) { return static_cast<double>(std::ranges::count_if(queries, test)); };
    const double asked = count([&](std::uint32_t query) { return contender.sample(query).present; });
    if (contender.radius != radius || asked == 0) continue;
    const double solved = count(solved_by(contender));
    const double wrong = count([&](std::uint32_t query) { return contender.sample(query).status == Status::wrong; });
    Values time_us;
    Values expanded;
    Values excess;
    Values proven;
    for (const std::uint32_t query : solved > 0 ? common : Queries()) {
      const Sample sample = contender.sample(query);
      time_us.add(sample.time_ns / 1e3);
      expanded.add(sample.expanded);
      excess.add(sample.excess);
      proven.add(sample.proven ? 100 : 0);
    }
    const bool has_speedup = reference_us.sum() > 0 && time_us.sum() > 0;
    rows.push_back({contender.algorithm, std::string(name_of(contender.model)), radius, asked, solved, wrong,
                    solved > 0 ? static_cast<double>(common.size()) : 0.0, time_us.mean(), time_us.quantile(0.5),
                    time_us.quantile(0.95), has_speedup ? reference_us.sum() / time_us.sum() : Table::Value(),
                    expanded.mean(), excess.mean(), excess.quantile(0.95), proven.mean(), baseline,
                    contender.has_own_clock ? "own" : "navbench"});
  }
  return rows;
}

Table Summary::table(Grouping grouping, const std::string& baseline) const {
  Table table{{{"algorithm", "algorithm"},
               {"model", "model"},
               {"radius", "radius", -1},
               {"queries", "queries"},
               {"solved", "solved"},
               {"wrong", "wrong"},
               {"compared", "compared"},
               {"mean_us", "mean us", 2},
               {"median_us", "median us", 2},
               {"p95_us", ""},
               {"speedup", "speed-up", 2},
               {"mean_expanded", "expanded", 1},
               {"mean_excess_percent", "excess %", 3},
               {"p95_excess_percent", "p95 %", 3},
               {"proven_percent", "proven %", 1},
               {"baseline", ""},
               {"clock", ""}},
              {}};
  const std::string group_name(name_of(grouping));
  if (grouping != Grouping::all) table.headings.insert(table.headings.begin(), {group_name, group_name});

  const std::string chosen_baseline = choose_baseline(baseline);
  std::set<double> radii;
  for (const Contender& contender : contenders_) radii.insert(contender.radius);
  for (const auto& [group, queries] : group_queries(grouping)) {
    for (const double radius : radii) {
      for (auto& row : compare(queries, radius, chosen_baseline)) {
        if (grouping != Grouping::all) row.insert(row.begin(), group);
        table.rows.push_back(std::move(row));
      }
    }
  }
  return table;
}

std::string Summary::caption(const std::string& baseline) const {
  std::string text = fmt::format(
      "Figures are over the compared queries, which every algorithm solved. Speed-up is in total time, over {}.\n"
      "Excess is length above the optimum of the algorithm's own model, as a mean and a 95th percentile.\n",
      choose_baseline(baseline));
  for (const Contender& contender : contenders_) {
    if (contender.has_own_clock) text += fmt::format("{} was timed by its own clock.\n", contender.algorithm);
  }
  return text;
}

}  // namespace navbench

#include "lab/config/run_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/names.hpp"
#include "core/base/option_values.hpp"
#include "io/maps/costs_file.hpp"

namespace navbench {
namespace {

using Form = RunOption::Form;
using InSuite = RunOption::InSuite;
using InRecord = RunOption::InRecord;
using Texts = RunOption::Texts;

// A function that finds a member in a RunConfig, constant or not.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a chain of member names
#define NAVBENCH_MEMBER(path) \
  [](auto& config) -> auto& { return config.path; }
// NOLINTEND(bugprone-macro-parentheses)

template <class Member>
RunOption integer_option(std::string_view key, std::string_view flag, Member member, std::int64_t min, std::int64_t max,
                         std::string_view help) {
  return {key,
          flag,
          "N",
          help,
          [=](RunConfig& config, Texts texts) { member(config) = integer_between(flag, texts[0], min, max); },
          [=](const RunConfig& config) { return Json(member(config)); }};
}

template <class Member>
RunOption real_option(std::string_view key, std::string_view flag, std::string value_name, Member member, double min,
                      double max, std::string_view help) {
  return {key,
          flag,
          std::move(value_name),
          help,
          [=](RunConfig& config, Texts texts) { member(config) = real_between(flag, texts[0], min, max); },
          [=](const RunConfig& config) { return json_number(member(config)); }};
}

template <class Member>
RunOption choice_option(std::string_view key, std::string_view flag, Member member, std::string_view help) {
  using Enum = std::decay_t<std::invoke_result_t<Member, RunConfig&>>;
  return {key,
          flag,
          fmt::format("{}", fmt::join(names_of(Enum{}), "|")),
          help,
          [=](RunConfig& config, Texts texts) { member(config) = parse_name<Enum>(texts[0], flag); },
          [=](const RunConfig& config) { return Json(name_of(member(config))); }};
}

template <class Member>
RunOption switch_option(std::string_view key, std::string_view flag, Member member, std::string_view help) {
  return {key,
          flag,
          "",
          help,
          [=](RunConfig& config, Texts texts) { member(config) = parse_switch(key, texts[0]); },
          [=](const RunConfig& config) { return Json(member(config)); },
          flag.starts_with("--no-") ? Form::off_switch : Form::on_switch};
}

// The record says only whether there is one.
template <class Member>
RunOption path_option(std::string_view key, std::string_view flag, std::string value_name, Member member,
                      std::string_view help) {
  return {key,
          flag,
          std::move(value_name),
          help,
          [=](RunConfig& config, Texts texts) { member(config) = texts[0]; },
          [=](const RunConfig& config) { return Json(!member(config).empty()); },
          Form::value,
          InSuite::paths};
}

// Likewise, where the rows depend on the file, and the record names it.
template <class Member>
RunOption input_option(std::string_view key, std::string_view flag, std::string value_name, Member member,
                       std::string_view help) {
  RunOption option = path_option(key, flag, std::move(value_name), member, help);
  option.value = [=](const RunConfig& config) { return member(config).empty() ? Json() : Json(member(config)); };
  return option;
}

RunOption recorded(InRecord part, RunOption option) {
  option.in_record = part;
  return option;
}

RunOption not_in_suites(RunOption option) {
  option.in_suite = InSuite::never;
  return recorded(InRecord::never, std::move(option));
}

void parse_algorithms(RunConfig& config, Texts lists) {
  config.timing.specs = parse_specs({lists.begin(), lists.end()});
}

Json algorithms_of(const RunConfig& config) {
  Json specs = Json::array();
  for (const Spec& spec : config.timing.specs) specs.push_back(spec.text());
  return specs;
}

void parse_radii(RunConfig& config, Texts lists) {
  std::vector<double>& radii = config.timing.radii;
  radii.clear();
  for (const std::string& list : lists) {
    for (const std::string_view text : split(list, ',')) {
      const double radius = real_between("--radius", text, 0, 1e6);
      if (std::ranges::count(radii, radius) == 0) radii.push_back(radius);
    }
  }
}

Json radii_of(const RunConfig& config) {
  Json radii = Json::array();
  for (const double radius : config.timing.radii) radii.push_back(json_number(radius));
  return radii;
}

void parse_buckets(RunConfig& config, Texts texts) {
  const auto ends = split(texts[0], '-');
  const auto min = parse_integer(ends.front());
  const auto max = parse_integer(ends.back());
  if (ends.size() > 2 || !min || !max || *min > *max)
    throw InputError("--buckets takes a rising range such as 10-20, not " + quote(texts[0]));
  config.selection.filter.min_bucket = *min;
  config.selection.filter.max_bucket = *max;
}

Json buckets_of(const RunConfig& config) {
  const QueryFilter& filter = config.selection.filter;
  if (filter.max_bucket == QueryFilter().max_bucket) return {};
  return fmt::format("{}-{}", filter.min_bucket, filter.max_bucket);
}

void parse_query(RunConfig& config, Texts texts) {
  config.selection.filter.query = integer_between("--query", texts[0], 0, INT32_MAX);
}
Json query_of(const RunConfig& config) {
  return config.selection.filter.query ? Json(*config.selection.filter.query) : Json();
}

void parse_queries(RunConfig& config, Texts texts) {
  config.query_count = integer_between("--queries", texts[0], 1, 1'000'000);
}
Json queries_of(const RunConfig& config) { return config.query_draw().count; }

void parse_edit_every(RunConfig& config, Texts texts) {
  config.edit_every = integer_between("--edit-every", texts[0], 1, INT32_MAX);
}
Json edit_every_of(const RunConfig& config) { return config.edit_every == 0 ? Json() : Json(config.edit_every); }

void parse_timeout(RunConfig& config, Texts texts) {
  config.timing.limit_per_query =
      static_cast<Nanoseconds>(real_between("--timeout", texts[0], 1e-9, 1e6) * kNanosecondsPerSecond);
}

Json timeout_of(const RunConfig& config) {
  if (config.timing.limit_per_query == kNoTimeLimit) return {};
  return static_cast<double>(config.timing.limit_per_query) / kNanosecondsPerSecond;
}

void parse_sight(RunConfig& config, Texts texts) {
  config.timing.sight = static_cast<int>(integer_between("--sight", texts[0], 1, 1'000'000));
}

Json sight_of(const RunConfig& config) { return config.timing.sight == 0 ? Json() : Json(config.timing.sight); }

void parse_shard(RunConfig& config, Texts texts) {
  const std::string& text = texts[0];
  const auto numbers = split(text, '/');
  const std::int64_t index = parse_integer(numbers.front()).value_or(-1);
  const std::int64_t count = parse_integer(numbers.back()).value_or(0);
  if (numbers.size() != 2 || index < 0 || index >= count || count > INT32_MAX) {
    throw InputError("--shard takes I/N with I from 0 to N - 1, such as 0/4, not " + quote(text));
  }
  config.shard = Shard{static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

Json shard_of(const RunConfig& config) {
  return config.shard ? Json{{"index", config.shard->index}, {"count", config.shard->count}} : Json();
}

void parse_terrain_costs(RunConfig& config, Texts texts) {
  config.selection.rule.costs =
      parse_costs(texts[0], [&](const std::string& remark) { config.remarks.push_back(remark); });
}

Json costs_of(const RunConfig& config) {
  return config.selection.rule.is_uniform() ? Json() : Json(format_costs(config.selection.rule.costs));
}

void parse_blocked(RunConfig& config, Texts texts) {
  if (BlockedTerms(texts[0]).empty()) throw InputError("--blocked takes what a wall is, such as 1 or a layer's name");
  config.selection.reading.blocked = texts[0];
}

template <std::string MapReading::*Member>
Json reading_text(const RunConfig& config) {
  const std::string& text = config.selection.reading.*Member;
  return text.empty() ? Json() : Json(text);
}

void parse_only(RunConfig& config, Texts texts) {
  if (OnlyTerms(texts[0]).empty()) throw InputError("--only takes KEY=VALUE, such as level=0");
  config.selection.reading.only = texts[0];
}

void take_bake(RunConfig& config, Texts texts) { config.selection.reading.bake = texts[0]; }

void parse_map_bounds(RunConfig& config, Texts texts) { config.selection.reading.bounds = parse_bounds(texts[0]); }

Json bounds_of(const RunConfig& config) {
  const auto& bounds = config.selection.reading.bounds;
  return bounds ? Json(fmt::format("{}", fmt::join(*bounds, ","))) : Json();
}

void parse_crs(RunConfig& config, Texts texts) {
  config.selection.reading.crs = parse_name<CrsName>(texts[0], "--crs");
}
Json crs_of(const RunConfig& config) { return name_of(config.selection.reading.crs.value_or(CrsName::plane)); }

void parse_outputs(RunConfig& config, Texts files) { config.outputs.assign(files.begin(), files.end()); }
Json outputs_of(const RunConfig& config) { return config.outputs; }

}  // namespace

std::span<const RunOption> run_options() {
  constexpr std::int64_t kMaxPasses = 100'000;
  static const std::vector<RunOption> kOptions = {
      {"algorithms", "-a,--algo", "SPEC[,SPEC...]",
       "name[:key=value]..., as 'navbench algorithms' lists them; repeatable", parse_algorithms, algorithms_of,
       Form::list, InSuite::specs},
      {"radii", "--radius", "R[,R...]", "The radius of the disc that moves", parse_radii, radii_of, Form::list},
      {"out", "-o,--out", "FILE", "Write rows to .csv, .json or .jsonl; - is CSV on standard output; repeatable",
       parse_outputs, outputs_of, Form::list, InSuite::paths, InRecord::never},
      recorded(InRecord::never,
               path_option("map", "--map", "FILE", NAVBENCH_MEMBER(selection.map), "Use this map for every query")),
      recorded(InRecord::never, path_option("map_dir", "--map-dir", "DIR", NAVBENCH_MEMBER(selection.map_folder),
                                            "Look for maps here first")),
      {"blocked", "--blocked", "WHAT[,WHAT...]",
       "What a wall is, where the file does not say: letters, numbers, colours, layers, key=value or all",
       parse_blocked, reading_text<&MapReading::blocked>},
      {"only", "--only", "KEY=VALUE[,KEY=VALUE...]",
       "Read only the features with these properties, or this level of LDtk", parse_only,
       reading_text<&MapReading::only>},
      {"bounds", "--bounds", "X0,Y0,X1,Y1", "The ground round a map's obstacles", parse_map_bounds, bounds_of},
      {"crs", "--crs", "plane|lonlat", "With lonlat, places are in degrees, and radii and lengths in metres", parse_crs,
       crs_of},
      choice_option("up", "--up", NAVBENCH_MEMBER(selection.reading.up), "The axis of a mesh that points up"),
      input_option("links", "--links", "FILE|none", NAVBENCH_MEMBER(selection.reading.links),
                   "A mesh's jumps, ladders and lifts, as CSV; none leaves out its own off-mesh connections"),
      {"bake", "--bake", "radius=R,cell=C[,height=H,climb=K,slope=S]",
       "Make the navigation mesh of a level's model, with Recast", take_bake, reading_text<&MapReading::bake>},
      input_option("query_file", "--query-file", "FILE", NAVBENCH_MEMBER(selection.query_file),
                   "The queries for an input that is a map, as CSV: start_x,start_y[,start_z],goal_x,goal_y[,goal_z]"),
      {"queries", "--queries", "N",
       "Queries to draw for an input that is a map; without it, more are drawn if the ranking needs them",
       parse_queries, queries_of},
      {"edit_every", "--edit-every", "N", "Edit an input that is a map once in N queries, and count that in the advice",
       parse_edit_every, edit_every_of},
      not_in_suites(path_option("save_scenario", "--save-scenario", "FILE", NAVBENCH_MEMBER(scenario_file),
                                "Write those queries as a .scen file")),
      switch_option("nearest", "--nearest", NAVBENCH_MEMBER(timing.seeks_nearest),
                    "Where the goal cannot be reached, go to the nearest point that can"),
      {"sight", "--sight", "R", "The map is unknown, and an agent learns the cells within R of it as it walks",
       parse_sight, sight_of},
      choice_option("terrain", "--terrain", NAVBENCH_MEMBER(selection.rule.terrain),
                    "What can be walked: land and water; those and trees; land alone"),
      choice_option("moves", "--moves", NAVBENCH_MEMBER(selection.rule.moves),
                    "A diagonal step needs both cells beside it, one, or none; or there is none; a hexagonal map has 6 "
                    "by itself"),
      real_option("diagonal_cost", "--diagonal-cost", "D", NAVBENCH_MEMBER(selection.rule.diagonal_cost), 1, 2,
                  "The cost of a diagonal step, from 1 to 2"),
      {"costs", "--costs", "LIST|FILE|values",
       "The cost of each letter, colour, number or tile, such as '.=1,S=1.5,W=wall'; with 'values', each cell's number "
       "is its cost",
       parse_terrain_costs, costs_of, Form::value, InSuite::costs},
      choice_option("step_cost", "--step-cost", NAVBENCH_MEMBER(selection.rule.step_cost),
                    "A step costs the mean of its cells, the cell entered, or the mean of its 2x2 block"),
      choice_option("endpoints", "--endpoints", NAVBENCH_MEMBER(timing.endpoints),
                    "Where in its cell a query in the plane starts and ends"),
      real_option("cell_size", "--cell-size", "C", NAVBENCH_MEMBER(selection.cell_size), 1e-9, 1e9,
                  "Rasterise a polygon map for the grid algorithms"),
      integer_option("every", "--every", NAVBENCH_MEMBER(selection.filter.every), 1, INT32_MAX,
                     "Run only queries 0, N, 2N, ... of each scenario"),
      {"buckets", "--buckets", "A-B", "Run only these buckets", parse_buckets, buckets_of},
      {"query", "--query", "N", "Run only this query of each scenario, which counts from 0", parse_query, query_of},
      integer_option("warmup", "--warmup", NAVBENCH_MEMBER(timing.warmup), 0, kMaxPasses,
                     "Untimed passes over each scenario"),
      integer_option("repeat", "--repeat", NAVBENCH_MEMBER(timing.repeat), 1, kMaxPasses,
                     "Timed passes; time_ns is their median"),
      integer_option("seed", "--seed", NAVBENCH_MEMBER(timing.seed), 0, INT64_MAX,
                     "Seeds the order of queries and algorithms, and the queries drawn for a map"),
      {"timeout", "--timeout", "SECONDS", "Stop each query after this long", parse_timeout, timeout_of},
      switch_option("paths", "--paths", NAVBENCH_MEMBER(timing.with_paths), "Fill the path column"),
      switch_option("optimum", "--no-optimum", NAVBENCH_MEMBER(timing.with_optimum),
                    "Leave optimal_length empty, to save its cost"),
      path_option("samples", "--samples", "FILE", NAVBENCH_MEMBER(samples_file),
                  "Write the time of every repeat, as CSV"),
      choice_option("update", "--update", NAVBENCH_MEMBER(timing.update_mode), "How indexes follow a changing map"),
      recorded(InRecord::meta, path_option("index_cache", "--index-cache", "DIR", NAVBENCH_MEMBER(timing.index_cache),
                                           "Save the slow indexes here, and load them in later runs")),
      recorded(InRecord::meta, integer_option("jobs", "--jobs", NAVBENCH_MEMBER(jobs.count), 1, 1024,
                                              "Threads that measure side by side")),
      recorded(InRecord::meta,
               choice_option("isolate", "--isolate", NAVBENCH_MEMBER(timing.isolation),
                             "When to measure in a worker process, so that the run outlives a crash or a hang")),
      recorded(InRecord::meta, switch_option("pin", "--pin", NAVBENCH_MEMBER(jobs.pinned), "Tie each job to a core")),
      recorded(InRecord::meta, switch_option("strict", "--strict", NAVBENCH_MEMBER(strict),
                                             "Exit 1 where a proven length is not the scenario's")),
      {"shard", "--shard", "I/N", "Run only scenario files I, I + N, ...; I counts from 0", parse_shard, shard_of,
       Form::value, InSuite::never, InRecord::meta},
      not_in_suites(switch_option("resume", "--resume", NAVBENCH_MEMBER(resume),
                                  "Also leave a finished result as it is, and refuse to replace another run")),
      not_in_suites(switch_option("force", "--force", NAVBENCH_MEMBER(force),
                                  "Replace an earlier result without a numbered backup")),
      not_in_suites(switch_option("dry_run", "--dry-run", NAVBENCH_MEMBER(is_dry_run),
                                  "Check the inputs, options and outputs, and measure nothing")),
  };
  return kOptions;
}

const RunOption& run_option(std::string_view key) {
  const auto found = std::ranges::find(run_options(), key, &RunOption::key);
  assert(found != run_options().end());
  return *found;
}

void RunOption::set(RunConfig& config, Texts texts) const {
  if (form != Form::list && texts.size() != 1)
    throw InputError(fmt::format("{} takes one value, not {}", long_flag(), texts.size()));
  parse(config, texts);
  config.given.insert(key);
}

std::string as_typed(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return dump(value);
  std::vector<std::string> items;
  if (value.is_array()) std::ranges::transform(value, std::back_inserter(items), as_typed);
  return fmt::format("{}", fmt::join(items, ","));
}

Json describe_options(const RunConfig& config, InRecord part) {
  Json values = Json::object();
  for (const RunOption& option : run_options()) {
    if (option.in_record == part) values[std::string(option.key)] = option.value(config);
  }
  return values;
}

}  // namespace navbench

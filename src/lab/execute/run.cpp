#include "lab/execute/run.hpp"

#include <mutex>

#include <fmt/format.h>

#include "core/base/build_info.hpp"
#include "core/base/names.hpp"
#include "core/base/notice.hpp"
#include "io/scenarios/locate_files.hpp"
#include "io/scenarios/scenario_file.hpp"
#include "io/text/output_guard.hpp"
#include "lab/config/adapt_to_plan.hpp"
#include "lab/config/replay_command.hpp"
#include "lab/config/suite_file.hpp"
#include "lab/execute/audit.hpp"
#include "lab/execute/jobs.hpp"
#include "lab/execute/peak_memory.hpp"
#include "lab/results/ranking.hpp"
#include "lab/results/result_files.hpp"
#include "lab/results/result_reader.hpp"

namespace navbench {
namespace {

// What its library declared, since a reader of the result must not load that.
Json describe_plugin_spec(const Spec& spec) {
  Json defaults = Json::object();
  for (const Parameter& parameter : spec.algorithm().parameters) {
    if (!parameter.default_value.empty()) defaults[std::string(parameter.name)] = parameter.default_value;
  }
  return {{"name", spec.algorithm().load_error.empty() ? spec.algorithm().summary : ""}, {"defaults", defaults}};
}

// Lets all threads of a run share one observer.
class SharedObserver {
 public:
  explicit SharedObserver(Observer& observer) : observer_(observer) {}

  template <class... Parameters, class... Values>
  void tell(void (Observer::*event)(Parameters...), const Values&... values) {
    const std::lock_guard lock(mutex_);
    (observer_.*event)(values...);
  }

  void notify(const std::string& remark) {
    const std::lock_guard lock(mutex_);
    if (said_.insert(remark).second) observer_.on_notice(remark);
  }

 private:
  Observer& observer_;
  std::mutex mutex_;
  std::set<std::string> said_;
};

// A map in memory has been read already, so it is what says how.
RunConfig with_rule_of_loaded_maps(RunConfig config) {
  Selection& selection = config.selection;
  if (selection.loaded_maps.empty()) return config;
  const MapSource& first = selection.loaded_maps.front();
  const auto options_of = [](const auto& source) { return std::tie(source.rule, source.cell_size, source.reading); };
  const Selection defaults;
  if (options_of(selection) != options_of(defaults) && options_of(selection) != options_of(first))
    throw InputError("a map has its own rule and reading options; give them when you make it, and not to the run");
  if (!selection.inputs.empty() || std::ranges::any_of(selection.loaded_maps, [&](const MapSource& map) {
        return options_of(map) != options_of(first);
      }))
    throw InputError(
        "the maps of one run must all be in memory or all be files, and share their options; run them apart");
  std::tie(selection.rule, selection.cell_size, selection.reading) = options_of(first);
  return config;
}

class RunSession {
 public:
  RunSession(const RunConfig& config, Observer& observer, std::stop_token stop)
      : observer_(observer),
        context_{[this](const std::string& remark) { notify(remark); },
                 [this](std::size_t answers) { observer_.tell(&Observer::on_progress, answers); }, std::move(stop)},
        config_(with_rule_of_loaded_maps(expand_suite(config, context_.notify))),
        plan_(make_plan(config_.selection, context_.notify, config_.query_draw())),
        audit_(plan_.rule),
        memory_(plan_, config_.timing) {
    config_.selection.rule = plan_.rule;
    config_.selection.reading = plan_.reading;
    for (const std::string& remark : config_.remarks) notify(remark);
    adapt_to_plan(config_, plan_, context_.notify);
    if (const auto query = config_.selection.filter.query; query && plan_.query_count() == 0)
      throw InputError(fmt::format("no scenario has a query {}; --query counts from 0", *query));
    config_.timing.with_samples = !config_.samples_file.empty();
    for (const Spec& spec : config_.timing.specs) {
      if (const auto program = spec.program()) plan_.inputs.push_back(hash_file(*program));
    }
    ResultFiles::check(config_.outputs, config_.samples_file);
    if (!config_.scenario_file.empty()) require_writable(config_.scenario_file);

    record_ = start_record(config_.program, config_.command, describe_options(config_, RunOption::InRecord::options),
                           plan_.inputs);
    record_["meta"].update(describe_options(config_, RunOption::InRecord::meta));
    record_["meta"]["counters"] = config_.timing.counter_names();
    record_["meta"]["scenarios"] = Json::array();
    record_["meta"]["changing_part_size"] = changing_part_size(config_.timing);
    for (const Spec& spec : config_.timing.specs) {
      if (!spec.algorithm().caveat.empty()) record_["meta"]["remarks"][spec.text()] = spec.algorithm().caveat;
      if (spec.algorithm().origin == Origin::plugin)
        record_["meta"]["plugins"][spec.text()] = describe_plugin_spec(spec);
    }
  }

  RunResult run() {
    const std::vector<Spec>& specs = config_.timing.specs;
    const auto is_unusable = [](const Spec& spec) { return !spec.algorithm().load_error.empty(); };
    if (config_.is_dry_run || std::ranges::all_of(specs, is_unusable)) require_loaded(specs);
    if (config_.is_dry_run) {
      notify(fmt::format("{} scenarios, {} queries, {} rows for each", plan_.scenarios.size(), plan_.query_count(),
                         config_.timing.entry_count()));
      const std::vector<std::string> files = result_files();
      if (config_.resume && !Journal::check_without_writing(files.front(), record_)) read_if_finished(files);
      return {record_};
    }
    if (const std::optional<Json> finished = open_journal()) {
      save_scenario(find_in(*finished, "/meta/scenarios"));
      return {*finished};
    }
    outputs_.emplace(config_.outputs, Backups{config_.force, context_.notify}, config_.samples_file);
    if (plan_.query_count() == 0) notify("there is no query to run; check the scenarios and --buckets");
    if (has_more_jobs_than_cores(config_.jobs))
      warn("there are more jobs than cores, so times are inflated; lower --jobs");
    if (!kBuild.is_optimised) warn("this is not an optimised build, so its times mean little");
    try {
      measure_the_rest();
      report_findings();
      report_timing_notes();
      if (config_.measures_memory) memory_.measure(record_["meta"]["scenarios"], context_);
      outputs_->finish(record_);
    } catch (...) {
      save_what_is_finished();
      throw;
    }
    if (journal_) {
      journal_->forget();
      std::error_code absent;
      std::filesystem::remove(config_.jobs.crash_mark, absent);
    }
    save_scenario(record_["meta"]["scenarios"]);
    return {record_, true, plan_.drawn_count() == plan_.scenarios.size()};
  }

 private:
  void notify(const std::string& remark) { observer_.notify(remark); }

  // With as many queries as the run has drawn.
  void save_scenario(const Json& scenarios) const {
    if (config_.scenario_file.empty()) return;
    const std::size_t rows = scenarios.empty() ? 0 : scenarios.front().value("rows", 0);
    Scenario scenario = plan_.scenarios.front().reread(rows / config_.timing.entry_count());
    scenario.maps.front().stated_path = path_from_scenario(scenario.file, config_.scenario_file);
    write_bytes(config_.scenario_file, format_scenario(scenario));
  }

  // A journal is kept by part, so one that is taken up decides their size.
  void divide_into_parts(const Json& record) {
    const Shard shard = config_.shard.value_or(Shard{0, 1});
    std::size_t queries = 0;
    for (std::size_t scenario = shard.index; scenario < plan_.scenarios.size(); scenario += shard.count) {
      PlannedScenario& planned = plan_.scenarios[scenario];
      planned.changing_part_size = record["meta"]["changing_part_size"];
      queries += planned.selected_count;
      for (std::size_t part = 0; part < part_count(planned); ++part) parts_.push_back({scenario, part});
    }
    if (config_.prints_ranking && !config_.given.contains("repeat") && queries > 0)
      config_.timing.ranked_queries = queries;
  }

  // Unlike a notice, it stays in the record.
  void warn(const std::string& warning) {
    notify(warning);
    notes_.warnings.insert(warning);
  }

  std::vector<std::string> result_files() const {
    std::vector<std::string> files = config_.outputs;
    std::erase(files, "-");
    if (files.empty() && config_.resume) throw InputError("--resume needs the result file of the run; add its -o FILE");
    return files;
  }

  // Returns the record of this run, where --resume finds it finished.
  std::optional<Json> open_journal() {
    const std::vector<std::string> files = result_files();
    if (!files.empty()) {
      journal_.emplace(files.front(), record_, config_.timing.with_samples, context_.notify);
      config_.jobs.crash_mark = std::filesystem::path(journal_->rows_file()).replace_extension(".crashed");
      if (std::filesystem::exists(config_.jobs.crash_mark)) config_.timing.isolation = Isolation::all;
    }
    if (const std::optional<Json> begun = journal_ ? journal_->resume(config_.resume) : std::nullopt) {
      divide_into_parts(*begun);
      notify(fmt::format("resuming: {} of {} parts are done", journal_->size(), parts_.size()));
      return std::nullopt;
    }
    if (std::optional<Json> finished = config_.resume ? read_if_finished(files) : std::nullopt) return finished;
    divide_into_parts(record_);
    if (journal_) journal_->start();
    return std::nullopt;
  }

  std::optional<Json> read_if_finished(const std::vector<std::string>& files) {
    if (!std::ranges::all_of(files, [](const std::string& file) { return std::filesystem::exists(file); }))
      return std::nullopt;
    const std::string& file = files.front();
    Json earlier = read_results(file, [](const Row&) {});
    std::string difference = earlier.contains("caveats") ? earlier["caveats"].front().get<std::string>()
                                                         : describe_difference(record_, earlier);
    if (difference.empty() && find_in(earlier, "/meta/shard") != record_["meta"]["shard"])
      difference = "--shard is another";
    if (!difference.empty())
      throw InputError(
          file,
          fmt::format("this is not the whole result of this run: {}; leave out --resume to replace it", difference));
    notify(file + " is finished already");
    return earlier;
  }

  void measure_the_rest() {
    std::vector<Batch::Key> rest = parts_;
    std::erase_if(rest, [&](Batch::Key key) { return journal_ && journal_->contains(key); });
    std::size_t queries = 0;
    for (const Batch::Key key : rest) queries += part_size(plan_.scenarios[key.scenario], key.part);
    deliver_in_order();
    observer_.tell(&Observer::on_start, queries * config_.timing.answers_per_query());
    measure_parts(plan_, rest, config_.timing, config_.jobs, context_, [&](Batch batch) {
      add_replay_commands(config_, plan_.scenarios[batch.key.scenario], batch.rows);
      if (journal_) journal_->append(batch);

      // One that is early waits in the journal, where there is one.
      const Batch::Key key = batch.key;
      if (!journal_ || key == parts_[delivered_]) waiting_.emplace(key, std::move(batch));
      if (!std::exchange(is_delivering_, true)) {
        deliver_in_order();
        is_delivering_ = false;
      }
    });
  }

  void deliver_in_order() {
    for (; delivered_ < parts_.size(); ++delivered_) {
      const Batch::Key key = parts_[delivered_];
      if (waiting_.contains(key)) {
        deliver(waiting_.extract(key).mapped());
      } else if (journal_ && journal_->contains(key)) {
        deliver(journal_->read(key));
      } else {
        break;
      }
    }
  }

  void hand_out(std::span<const Row> rows) {
    outputs_->write(rows);
    observer_.tell(&Observer::on_rows, rows);
  }

  void deliver(const Batch& batch) {
    const PlannedScenario& planned = plan_.scenarios[batch.key.scenario];
    hand_out(batch.rows);
    audit_.add(planned, batch.rows);
    ranking_.add(batch.rows);
    if (config_.measures_memory) memory_.add(batch);
    samples_ += std::ssize(batch.rows) * static_cast<std::int64_t>(batch.notes.passes.value_or(1));
    for (const Row& row : batch.rows)
      timed_ += row.time_ns.value_or(0) * static_cast<std::int64_t>(batch.notes.passes.value_or(1));
    notes_.add(batch.notes);
    Json& scenarios = record_["meta"]["scenarios"];
    if (batch.key.part == 0) scenarios.push_back(planned.describe(batch.key.scenario));
    scenarios.back()["rows"] = scenarios.back()["rows"].get<std::size_t>() + batch.rows.size();
    scenarios.back()["indexes"] = scenarios.back()["indexes"].get<std::size_t>() + batch.indexes.size();
    scenarios.back()["yardstick_ns"].push_back(batch.calibration_ns);
    for (const Json& index : batch.indexes) record_["indexes"].push_back(index);
  }

  void report_findings() {
    for (const std::string& finding : audit_.findings()) notify(finding);
    if (config_.strict && audit_.disagreements() == 0) {
      notify(
          audit_.compared_queries() == 0
              ? (config_.selection.rule.is_default()
                     ? "--strict had nothing to compare; add an optimal algorithm of the scenario's model, at radius 0"
                     : "--strict had nothing to compare: a scenario's lengths count only under the default movement "
                       "rule")
              : fmt::format("all {} proven answers match their scenarios", audit_.compared_queries()));
    }
    record_["meta"].update({{"wrong_rows", audit_.wrong_rows()}, {"disagreements", audit_.disagreements()}});
  }

  void report_timing_notes() {
    // Even an idle machine takes the core away now and then, up to twice a second, and long samples meet that more
    // often.
    constexpr std::int64_t kUsualPerThousand = 2;
    constexpr Nanoseconds kUsualInterval = 400'000'000;
    if (notes_.retaken + notes_.disturbed >
        2 + std::max(samples_ * kUsualPerThousand / 1000, timed_ / kUsualInterval)) {
      warn(fmt::format(
          "the machine was busy: {} samples lost their core and were taken again, and {} stand as they were; "
          "an idle machine gives steadier times",
          notes_.retaken, notes_.disturbed));
    }
    // A run that went on for as long as it may has ties instead.
    const auto too_short = ranking_.warning(static_cast<double>(config_.timing.repeat));
    if (too_short && !config_.timing.ranked_queries) warn(*too_short);
    for (const std::string& warning : notes_.warnings) notify(warning);
    record_["meta"].update(notes_.to_json());
  }

  void save_what_is_finished() {
    if (!journal_) {
      for (const auto& [key, batch] : waiting_) hand_out(batch.rows);
    } else if (journal_->size() > 0) {
      notify(
          fmt::format("the finished rows are in {}; the same command does the rest", journal_->rows_file().string()));
    }
  }

  SharedObserver observer_;
  RunContext context_;
  RunConfig config_;
  std::optional<ResultFiles> outputs_;
  Plan plan_;
  Audit audit_;
  PeakMemory memory_;
  RankingCheck ranking_;
  std::int64_t samples_ = 0;
  Nanoseconds timed_ = 0;
  TimingNotes notes_;
  Json record_;
  std::optional<Journal> journal_;
  std::vector<Batch::Key> parts_;  // of this shard, in the order of the rows
  std::size_t delivered_ = 0;
  bool is_delivering_ = false;  // stays true after a delivery that failed
  std::map<Batch::Key, Batch> waiting_;
};

}  // namespace

RunResult run(const RunConfig& config, Observer& observer, std::stop_token stop) {
  const OutputGuard guard;
  return RunSession(config, observer, std::move(stop)).run();
}

}  // namespace navbench

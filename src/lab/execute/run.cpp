#include "lab/execute/run.hpp"

#include <mutex>

#include <fmt/format.h>

#include "core/base/build_info.hpp"
#include "core/base/names.hpp"
#include "core/base/notice.hpp"
#include "io/scenarios/locate_files.hpp"
#include "io/scenarios/scenario_file.hpp"
#include "lab/config/replay_command.hpp"
#include "lab/config/suitable_algorithms.hpp"
#include "lab/config/suite_file.hpp"
#include "lab/execute/audit.hpp"
#include "lab/execute/jobs.hpp"
#include "lab/execute/ranking.hpp"
#include "lab/results/result_files.hpp"
#include "lab/results/result_reader.hpp"

namespace navbench {
namespace {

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

Json describe_scenario(const PlannedScenario& planned, std::size_t position) {
  Json maps = Json::array();
  for (const MapSource& map : planned.maps) {
    maps.push_back({{"name", plain_name(map.file)},
                    {"path", map.file.string()},
                    {"size", map.width == 0 ? Json() : Json(fmt::format("{}x{}", map.width, map.height))}});
  }
  return {{"position", position},
          {"set", planned.set},
          {"scenario", plain_name(planned.heading.file)},
          {"changing", planned.heading.is_changing},
          {"maps", maps},
          {"rows", 0},
          {"indexes", 0}};
}

class RunSession {
 public:
  RunSession(const RunConfig& config, Observer& observer, std::stop_token stop)
      : observer_(observer),
        context_{[this](const std::string& remark) { notify(remark); },
                 [this](std::size_t answers) { observer_.tell(&Observer::on_progress, answers); }, std::move(stop)},
        config_(expand_suite(config, context_.notify)),
        outputs_(config_.outputs, config_.samples_file),
        plan_(make_plan(config_.selection, context_.notify, config_.query_draw())),
        audit_(config_.selection.rule) {
    for (const std::string& remark : config_.remarks) notify(remark);
    adapt_to_bare_maps();
    if (const auto query = config_.selection.filter.query; query && plan_.query_count() == 0)
      throw InputError(fmt::format("no scenario has a query {}; --query counts from 0", *query));
    config_.timing.with_samples = !config_.samples_file.empty();
    for (const Spec& spec : config_.timing.specs) {
      if (const auto program = spec.program()) plan_.inputs.push_back(hash_file(*program));
    }
    for (const HashedFile& input : plan_.inputs)
      require_no_overwriting(input.path, {config_.samples_file, config_.scenario_file});
    for (const HashedFile& input : plan_.inputs) require_no_overwriting(input.path, config_.outputs);

    const Shard shard = config_.shard.value_or(Shard{0, 1});
    record_ = start_record(config_.program, config_.command, describe_options(config_, RunOption::InRecord::options),
                           plan_.inputs);
    record_["meta"].update(describe_options(config_, RunOption::InRecord::meta));
    record_["meta"]["counters"] = config_.timing.counter_names();
    record_["meta"]["scenarios"] = Json::array();
    for (std::size_t scenario = shard.index; scenario < plan_.scenarios.size(); scenario += shard.count) {
      for (std::size_t part = 0; part < part_count(plan_.scenarios[scenario]); ++part)
        parts_.push_back({scenario, part});
    }
  }

  RunResult run() {
    const std::optional<Json> finished = open_journal();
    const std::vector<Spec>& specs = config_.timing.specs;
    const auto is_unusable = [](const Spec& spec) { return !spec.algorithm().load_error.empty(); };
    if (config_.is_dry_run || std::ranges::all_of(specs, is_unusable)) require_loaded(specs);
    if (config_.is_dry_run) {
      notify(fmt::format("{} scenarios, {} queries, {} rows for each", plan_.scenarios.size(), plan_.query_count(),
                         config_.timing.entry_count()));
      return {record_};
    }
    save_scenario();
    if (finished) return {*finished};
    if (plan_.query_count() == 0) notify("there is no query to run; check the scenarios and --buckets");
    if (has_more_jobs_than_cores(config_.jobs))
      warn("there are more jobs than cores, so times are inflated; lower --jobs");
    if (!kBuild.is_optimised) warn("this is not an optimised build, so its times mean little");
    try {
      measure_the_rest();
      report_findings();
      report_timing_notes();
      outputs_.finish(record_);
    } catch (...) {
      save_what_is_finished();
      throw;
    }
    if (journal_) {
      journal_->forget();
      std::error_code absent;
      std::filesystem::remove(config_.jobs.crash_mark, absent);
    }
    return {record_, true, count_drawn() == std::ssize(plan_.scenarios)};
  }

 private:
  void notify(const std::string& remark) { observer_.notify(remark); }

  std::ptrdiff_t count_drawn() const {
    return std::ranges::count_if(plan_.scenarios,
                                 [](const PlannedScenario& planned) { return !planned.drawn.empty(); });
  }

  void adapt_to_bare_maps() {
    if (count_drawn() == 0 && config_.given.contains("queries"))
      throw InputError("--queries is for an input that is a map; to run fewer of a scenario's queries, give --every");
    if (!config_.scenario_file.empty() && (count_drawn() != 1 || plan_.scenarios.size() != 1))
      throw InputError("--save-scenario saves the queries that are drawn for a map; give one map as the only input");
    if (count_drawn() < std::ssize(plan_.scenarios) || count_drawn() == 0 || config_.given.contains("algorithms"))
      return;
    const bool has_cells =
        config_.selection.cell_size > 0 || std::ranges::any_of(plan_.scenarios, [](const PlannedScenario& planned) {
          return planned.models.front() == Model::grid;
        });
    config_.timing.specs = suitable_algorithms(has_cells, config_.selection.rule, config_.timing.radii);
  }

  void save_scenario() const {
    if (config_.scenario_file.empty()) return;
    Scenario scenario = plan_.scenarios.front().reread();
    scenario.maps.front().stated_path = path_from_scenario(scenario.file, config_.scenario_file);
    write_bytes(config_.scenario_file, format_scenario(scenario));
  }

  // Unlike a notice, it stays in the record.
  void warn(const std::string& warning) {
    notify(warning);
    notes_.warnings.insert(warning);
  }

  // Returns the record of this run, where --resume finds it finished.
  std::optional<Json> open_journal() {
    std::vector<std::string> files = config_.outputs;
    std::erase(files, "-");
    if (files.empty() && config_.resume) throw InputError("--resume needs the result file of the run; add its -o FILE");
    if (files.empty()) return std::nullopt;
    journal_.emplace(files.front(), record_, config_.timing.with_samples, context_.notify);
    config_.jobs.crash_mark = std::filesystem::path(journal_->rows_file()).replace_extension(".crashed");
    if (config_.resume && std::filesystem::exists(config_.jobs.crash_mark)) config_.timing.isolation = Isolation::all;
    if (config_.resume && journal_->resume()) {
      notify(fmt::format("resuming: {} of {} parts are done", journal_->size(), parts_.size()));
      return std::nullopt;
    }
    if (config_.resume &&
        std::ranges::all_of(files, [](const std::string& file) { return std::filesystem::exists(file); })) {
      Json earlier = read_results(files.front(), [](const Row&) {});
      std::string difference = earlier.empty() ? "its .meta.json is gone" : describe_difference(record_, earlier);
      if (difference.empty() && find_in(earlier, "/meta/shard") != record_["meta"]["shard"])
        difference = "--shard is another";
      if (!difference.empty()) {
        throw InputError(
            files.front(),
            fmt::format("this is a finished run, but another: {}; leave out --resume to replace it", difference));
      }
      notify(files.front() + " is finished already");
      return earlier;
    }
    if (!config_.is_dry_run) journal_->start();
    return std::nullopt;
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
    outputs_.write(rows);
    observer_.tell(&Observer::on_rows, rows);
  }

  void deliver(const Batch& batch) {
    const PlannedScenario& planned = plan_.scenarios[batch.key.scenario];
    hand_out(batch.rows);
    audit_.add(planned, batch.rows);
    ranking_.add(batch.rows);
    notes_.add(batch.notes);
    Json& scenarios = record_["meta"]["scenarios"];
    if (batch.key.part == 0) scenarios.push_back(describe_scenario(planned, batch.key.scenario));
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
    // Even an idle machine takes the core away now and then.
    constexpr std::int64_t kUsualPerThousand = 2;
    std::size_t queries = 0;
    for (const Batch::Key key : parts_) queries += part_size(plan_.scenarios[key.scenario], key.part);
    const auto samples = static_cast<std::int64_t>(queries * config_.timing.entry_count() * config_.timing.repeat);
    if (notes_.retaken + notes_.corrected > 2 + samples * kUsualPerThousand / 1000) {
      warn(
          fmt::format("the machine was busy: {} samples lost their core and were taken again, and {} had the lost time "
                      "subtracted; an idle machine gives steadier times",
                      notes_.retaken, notes_.corrected));
    }
    if (const auto warning = ranking_.warning(config_.timing.repeat)) warn(*warning);
    record_["meta"].update(notes_.to_json());
  }

  void save_what_is_finished() {
    if (!journal_) {
      for (const auto& [key, batch] : waiting_) hand_out(batch.rows);
    } else if (journal_->size() > 0) {
      notify(fmt::format("the finished rows are in {}; the same command with --resume does the rest",
                         journal_->rows_file().string()));
    }
  }

  SharedObserver observer_;
  RunContext context_;
  RunConfig config_;
  ResultFiles outputs_;
  Plan plan_;
  Audit audit_;
  RankingCheck ranking_;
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
  return RunSession(config, observer, std::move(stop)).run();
}

}  // namespace navbench

#include "cli/run_session.hpp"

#include <fmt/format.h>

#include "bench/audit.hpp"
#include "cli/run_outputs.hpp"
#include "core/build_info.hpp"
#include "core/names.hpp"
#include "core/notice.hpp"
#include "report/result_reader.hpp"

namespace navbench {
namespace {

// All that decides a run's rows, apart from its inputs.
Json describe_options(const Selection& selection, const Method& method) {
  Json algorithms = Json::array();
  for (const Spec& spec : method.specs) algorithms.push_back(spec.text());
  Json radii = Json::array();
  for (const double radius : method.radii) radii.push_back(json_number(radius));
  const QueryFilter& filter = selection.filter;
  const bool has_buckets = filter.most_bucket != QueryFilter().most_bucket;
  const bool has_timeout = method.limit_per_query != Stopwatch::kNoLimit;
  return {{"algorithms", algorithms},
          {"radii", radii},
          {"terrain", name_of(selection.terrain)},
          {"endpoints", name_of(method.endpoints)},
          {"cell_size", json_number(selection.cell_size)},
          {"every", filter.every},
          {"buckets", has_buckets ? Json(fmt::format("{}-{}", filter.least_bucket, filter.most_bucket)) : Json()},
          {"warmup", method.warmup},
          {"repeat", method.repeat},
          {"seed", method.seed},
          {"timeout", has_timeout ? Json(static_cast<double>(method.limit_per_query) / kNanosecondsPerSecond) : Json()},
          {"paths", method.with_paths},
          {"optimum", method.with_optimum},
          {"samples", method.with_samples},
          {"update", name_of(method.upkeep)}};
}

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
  RunSession(RunArguments arguments, Invocation& invocation)
      : arguments_(std::move(arguments)),
        console_(invocation.console),
        outputs_(arguments_.outputs, arguments_.samples_file),
        plan_(make_plan(arguments_.selection)),
        audit_(arguments_.selection.terrain) {
    arguments_.method.with_samples = !arguments_.samples_file.empty();
    arguments_.method.progress = [this](std::size_t answers) { console_.advance(answers); };
    for (const Spec& spec : arguments_.method.specs) {
      if (const auto program = spec.program()) plan_.inputs.push_back(hash_file(*program));
    }
    for (const HashedFile& input : plan_.inputs) require_no_overwriting(input.path, {arguments_.samples_file});
    for (const HashedFile& input : plan_.inputs) require_no_overwriting(input.path, arguments_.outputs);

    const Shard shard = arguments_.shard.value_or(Shard{0, 1});
    record_ =
        start_record(invocation.arguments, describe_options(arguments_.selection, arguments_.method), plan_.inputs);
    record_["meta"].update({{"jobs", arguments_.jobs.count},
                            {"pin", arguments_.jobs.pinned},
                            {"strict", arguments_.strict},
                            {"shard", arguments_.shard ? Json{{"index", shard.index}, {"count", shard.count}} : Json()},
                            {"scenarios", Json::array()}});
    for (std::size_t scenario = shard.index; scenario < plan_.scenarios.size(); scenario += shard.count) {
      for (std::size_t part = 0; part < part_count(plan_.scenarios[scenario]); ++part)
        parts_.push_back({scenario, part});
    }
  }

  Outcome run() {
    const std::optional<Json> finished = open_journal();
    if (arguments_.is_dry_run) {
      notify(fmt::format("{} scenarios, {} queries, {} rows for each", plan_.scenarios.size(), plan_.query_count(),
                         arguments_.method.contender_count()));
      return Outcome::done;
    }
    if (finished) return outcome_of(*finished, arguments_.strict);
    if (plan_.query_count() == 0) notify("there is no query to run; check the scenarios and --buckets");
    if (!kBuild.is_optimised) notify("this is not an optimised build, so its times mean little");
    try {
      measure_the_rest();
      report_findings();
      console_.erase_bar();
      outputs_.finish(record_);
    } catch (...) {
      save_what_is_finished();
      throw;
    }
    if (journal_) journal_->forget();
    return outcome_of(record_, arguments_.strict);
  }

 private:
  // Returns the record of this run, where --resume finds it finished.
  std::optional<Json> open_journal() {
    std::vector<std::string> files = arguments_.outputs;
    std::erase(files, "-");
    if (files.empty() && arguments_.resume)
      throw InputError("--resume needs the result file of the run; add its -o FILE");
    if (files.empty()) return std::nullopt;
    journal_.emplace(files.front(), record_, arguments_.method.with_samples);
    if (arguments_.resume && journal_->resume()) {
      notify(fmt::format("resuming: {} of {} parts are done", journal_->size(), parts_.size()));
      return std::nullopt;
    }
    if (arguments_.resume &&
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
    if (!arguments_.is_dry_run) journal_->start();
    return std::nullopt;
  }

  void measure_the_rest() {
    std::vector<Batch::Key> rest = parts_;
    std::erase_if(rest, [&](Batch::Key key) { return journal_ && journal_->contains(key); });
    std::size_t queries = 0;
    for (const Batch::Key key : rest) queries += part_size(plan_.scenarios[key.scenario], key.part);
    deliver_in_order();
    console_.start_bar(queries * arguments_.method.answers_per_query());
    measure_parts(plan_, rest, arguments_.method, arguments_.jobs, [&](Batch batch) {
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

  void deliver(const Batch& batch) {
    const PlannedScenario& planned = plan_.scenarios[batch.key.scenario];
    outputs_.write(batch.rows);
    audit_.add(planned, batch.rows);
    Json& scenarios = record_["meta"]["scenarios"];
    if (batch.key.part == 0) scenarios.push_back(describe_scenario(planned, batch.key.scenario));
    scenarios.back()["rows"] = scenarios.back()["rows"].get<std::size_t>() + batch.rows.size();
    scenarios.back()["indexes"] = scenarios.back()["indexes"].get<std::size_t>() + batch.indexes.size();
    scenarios.back()["yardstick_ns"].push_back(batch.yardstick_ns);
    for (const Json& index : batch.indexes) record_["indexes"].push_back(index);
  }

  void report_findings() {
    for (const std::string& finding : audit_.findings()) notify(finding);
    if (arguments_.strict && audit_.disagreements() == 0) {
      notify(audit_.compared_queries() == 0
                 ? "--strict had nothing to compare; add an optimal algorithm of the scenario's model, at radius 0"
                 : fmt::format("all {} proven answers match their scenarios", audit_.compared_queries()));
    }
    record_["meta"].update({{"wrong_rows", audit_.wrong_rows()}, {"disagreements", audit_.disagreements()}});
  }

  void save_what_is_finished() {
    if (!journal_) {
      for (const auto& [key, batch] : waiting_) outputs_.write(batch.rows);
    } else if (journal_->size() > 0) {
      notify(fmt::format("the finished rows are in {}; the same command with --resume does the rest",
                         journal_->rows_file().string()));
    }
  }

  RunArguments arguments_;
  Console& console_;
  RunOutputs outputs_;
  Plan plan_;
  Audit audit_;
  Json record_;
  std::optional<Journal> journal_;
  std::vector<Batch::Key> parts_;  // of this shard, in the order of the rows
  std::size_t delivered_ = 0;
  bool is_delivering_ = false;  // stays true after a delivery that failed
  std::map<Batch::Key, Batch> waiting_;
};

}  // namespace

Outcome run_benchmark(RunArguments arguments, Invocation& invocation) {
  return RunSession(std::move(arguments), invocation).run();
}

Outcome outcome_of(const Json& record, bool strict) {
  const bool has_failed =
      find_in(record, "/meta/wrong_rows") > 0 || (strict && find_in(record, "/meta/disagreements") > 0);
  return has_failed ? Outcome::wrong_answer : Outcome::done;
}

void require_no_overwriting(const std::filesystem::path& input, const std::vector<std::string>& outputs) {
  for (const std::string& output : outputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, output, absent))
      throw InputError(output, "this is one of the inputs; write to another name");
  }
}

}  // namespace navbench

#include "lab/tasks/conformance.hpp"

#include <map>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "core/base/scratch_folder.hpp"
#include "lab/config/run_options.hpp"
#include "lab/execute/failure.hpp"
#include "lab/judge/judge.hpp"
#include "lab/tasks/conformance_cases.hpp"

namespace navbench {
namespace {

namespace fs = std::filesystem;

struct ConformanceCheck {
  std::string_view name;
  CaseKind cases;
  std::vector<std::pair<std::string_view, std::string>> options = {};
  bool compares_orders = false;
};

const std::vector<ConformanceCheck> kChecks = {
    {"obstacles", CaseKind::flat, {{"endpoints", "corner"}}},
    {"cliffs and water", CaseKind::cliffs},
    {"order of queries", CaseKind::flat, {}, true},
    {"small discs", CaseKind::cliffs, {{"radii", "0.3,0.5"}}},
    {"large discs", CaseKind::flat, {{"radii", "0.8,1.3"}}},
    {"four moves", CaseKind::cliffs, {{"moves", "4"}}},
    {"cut corners", CaseKind::cliffs, {{"moves", "8-cut"}, {"diagonal_cost", "1.5"}}},
    {"any diagonal", CaseKind::flat, {{"moves", "8-any"}, {"diagonal_cost", "1"}}},
    {"terrain costs", CaseKind::cliffs, {{"costs", ".=2,W=0.5"}}},
    {"one-way costs", CaseKind::cliffs, {{"costs", ".=1,W=7"}, {"step_cost", "entered"}}},
    {"block costs", CaseKind::cliffs, {{"costs", ".=1,W=3"}, {"step_cost", "block"}, {"moves", "8-cut"}}},
    {"changing maps", CaseKind::changing},
    {"unknown maps", CaseKind::cliffs, {{"sight", "2"}}, true},
    {"unknown costs", CaseKind::cliffs, {{"sight", "1"}, {"costs", ".=3,W=1"}, {"moves", "8-cut"}}},
    {"polygons", CaseKind::polygons, {{"radii", "0,0.7"}}},
    {"large maps", CaseKind::large},
    {"long paths", CaseKind::long_path},
    {"long sequences", CaseKind::long_sequence},
};

bool is_fault(const Row& row) { return row.status == Status::wrong || has_hung(row); }

class Conformance {
 public:
  Conformance(const ConformanceConfig& config, const Notify& notify, const std::stop_token& stop)
      : config_(config), notify_(notify), stop_(stop) {}

  // Returns whether it passed.
  bool add_check(const Spec& spec, const ConformanceCheck& check, Table& table) {
    const RunConfig run = plan_run(spec, check);
    std::vector<Row> rows = collect_rows(run);
    if (check.compares_orders) compare_orders(run, rows);

    const auto faults = std::ranges::count_if(rows, is_fault);
    const auto solved = std::ranges::count(rows, Status::ok, &Row::status);
    const bool is_taken = std::ranges::count(rows, Status::unsupported, &Row::status) < std::ssize(rows);
    table.rows.push_back({spec.text(), std::string(check.name), static_cast<double>(rows.size()),
                          static_cast<double>(solved), static_cast<double>(faults),
                          faults > 0 ? "FAILED"
                          : is_taken ? "passed"
                                     : "not taken: " + rows.front().note});
    if (faults > 0) report(*std::ranges::find_if(rows, is_fault), run, check);
    return faults == 0;
  }

 private:
  fs::path folder_of(CaseKind kind) const { return scratch_.path() / name_of(kind); }

  // Each query is asked once and in order, so that a fault which depends on earlier queries comes again.
  RunConfig plan_run(const Spec& spec, const ConformanceCheck& check) {
    std::vector<fs::path>& inputs = inputs_[check.cases];
    if (inputs.empty())
      inputs = write_cases(check.cases, folder_of(check.cases), config_.maps, config_.run.timing.seed);
    RunConfig run = config_.run;
    run.timing.specs = {spec};
    run.given.insert("algorithms");
    run.timing.keeps_order = true;
    run.timing.with_paths = check.compares_orders;
    run.selection.inputs = inputs;
    for (const auto& [key, text] : check.options) run_option(key).set(run, {&text, 1});
    return run;
  }

  std::vector<Row> collect_rows(const RunConfig& config) const {
    struct Collector final : Observer {
      void on_rows(std::span<const Row> more) override { rows.insert(rows.end(), more.begin(), more.end()); }
      std::vector<Row> rows;
    } collector;
    run(config, collector, stop_);
    return std::move(collector.rows);
  }

  // Nothing may be remembered from one query to the next, so only times may depend on their order.
  void compare_orders(RunConfig config, std::vector<Row>& rows) const {
    config.timing.keeps_order = false;
    config.timing.warmup = 1;
    const std::vector<Row> again = collect_rows(config);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i].status == Status::ok && (rows[i].path != again[i].path || rows[i].expanded != again[i].expanded))
        mark_wrong(rows[i], "the path or the number of expansions depends on the queries before it");
    }
  }

  bool fails_alone(const Row& fault, RunConfig run) const {
    const auto number_of = [](const fs::path& file) { return std::stoul(file.filename()); };
    run.selection.inputs = {run.selection.inputs.at(number_of(fault.scenario))};
    run.selection.filter.query = fault.query;
    return std::ranges::any_of(collect_rows(run), is_fault);
  }

  std::string command_for(const std::string& spec, const ConformanceCheck& check) const {
    std::vector<std::string> line{"navbench", "conformance",           "-a",     spec,
                                  "--check",  std::string(check.name), "--maps", std::to_string(config_.maps),
                                  "--keep",   config_.folder.string()};
    for (const RunOption* const option : {&run_option("seed"), &run_option("timeout")})
      line.insert(line.end(), {std::string(option->long_flag()), as_typed(option->value(config_.run))});
    return shell_line(line);
  }

  void report(const Row& fault, const RunConfig& run, const ConformanceCheck& check) const {
    const std::string written = folder_of(check.cases).string();
    const fs::path kept = keep_cases(written, config_.folder / name_of(check.cases));
    std::string replay = fault.replay;
    if (const std::size_t at = replay.find(written); at != std::string::npos && fails_alone(fault, run)) {
      // The scratch folder's name may have needed quotes, within which the kept one's must not have its own.
      const bool is_quoted = replay[at - 1] == '\'';
      replay.replace(at, written.size(), fmt::format("{0}{1}{0}", is_quoted ? "'" : "", shell_line({kept.string()})));
      replay = "To replay and draw it: " + replay;
    } else {
      replay = "It fails only after the queries before it. To replay them all: " + command_for(fault.algorithm, check);
    }
    notify_(fmt::format("{} fails on {}, first at query {} of {}: {}\n{}", fault.algorithm, check.name, fault.query,
                        (kept / fault.scenario).string(), fault.note, replay));
  }

  const ConformanceConfig& config_;
  const Notify& notify_;
  const std::stop_token& stop_;
  ScratchFolder scratch_;
  std::map<CaseKind, std::vector<fs::path>> inputs_;
};

std::vector<ConformanceCheck> choose_checks(const std::vector<std::string>& wanted) {
  std::vector<ConformanceCheck> checks;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(kChecks, name, &ConformanceCheck::name);
    if (found == kChecks.end()) {
      std::vector<std::string_view> names(kChecks.size());
      std::ranges::transform(kChecks, names.begin(), &ConformanceCheck::name);
      throw InputError(fmt::format("unknown check {}; {}", quote(name), offer_choices(name, names)));
    }
    checks.push_back(*found);
  }
  return wanted.empty() ? kChecks : checks;
}

}  // namespace

ConformanceResult check_conformance(const ConformanceConfig& config, const Notify& notify,
                                    const std::stop_token& stop) {
  const std::vector<ConformanceCheck> checks = choose_checks(config.checks);
  require_loaded(config.run.timing.specs);
  ConformanceResult result{{{{"algorithm", "algorithm"},
                             {"check", "check"},
                             {"rows", "rows"},
                             {"solved", "solved"},
                             {"faults", "faults"},
                             {"verdict", "verdict"}}}};
  Conformance conformance(config, notify, stop);
  for (const Spec& spec : config.run.timing.specs) {
    for (const ConformanceCheck& check : checks) result.has_passed &= conformance.add_check(spec, check, result.table);
  }
  return result;
}

}  // namespace navbench

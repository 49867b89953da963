#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pybind11/stl.h>

#include "core/base/names.hpp"
#include "core/base/option_values.hpp"
#include "front/python/bindings.hpp"
#include "front/python/interrupt.hpp"
#include "front/python/python_algorithm.hpp"
#include "lab/config/run_options.hpp"
#include "lab/execute/run.hpp"
#include "lab/results/result_reader.hpp"
#include "lab/results/summary.hpp"
#include "lab/tasks/draw/query_scene.hpp"

namespace navbench {
namespace {

namespace py = pybind11;

// A keyword is the option's key in a suite, or its flag with underscores.
void set_option(RunConfig& config, const std::string& keyword, std::vector<std::string> texts) {
  std::string flag = "--" + keyword;
  std::ranges::replace(flag, '_', '-');
  std::vector<std::string_view> keys;
  for (const RunOption& option : run_options()) {
    keys.push_back(option.key);
    if (option.key != keyword && option.long_flag() != flag) continue;
    if (option.form != RunOption::Form::list) texts = {fmt::format("{}", fmt::join(texts, ","))};
    if (option.form == RunOption::Form::off_switch && option.key != keyword)
      texts = {parse_switch(keyword, texts[0]) ? "false" : "true"};
    return option.set(config, texts);
  }
  throw InputError(fmt::format("unknown option {}; {}", quote(keyword), offer_choices(keyword, keys)));
}

void set_algorithms(RunConfig& config, const py::list& algorithms) {
  std::vector<Spec>& specs = config.timing.specs;
  specs.clear();
  for (const py::handle algorithm : algorithms) {
    for (const Spec& spec : specs_from(algorithm)) {
      if (std::ranges::count(specs, spec.text(), &Spec::text) == 0) {
        specs.push_back(spec);
      } else if (spec.algorithm().origin == Origin::python) {
        throw InputError(fmt::format("two algorithms are called {}; give each a `name` of its own", spec.text()));
      }
    }
  }
  if (specs.empty()) throw InputError("the list of algorithms is empty; fill it, or leave it out");
  config.given.insert("algorithms");
}

// Rows cross into Python as one JSON array, in which users' text is still exactly their text.
class RowText {
 public:
  void add(const Row& row) { text_ += (text_.empty() ? "" : ",") + dump(to_json(row)); }
  std::string json() const { return '[' + text_ + ']'; }

 private:
  std::string text_;
};

// Returns the rows, the record, and a picture if one is wanted.
std::array<std::string, 3> run_for_python(RunConfig config, const std::vector<std::string>& inputs,
                                          const std::string& module_file, bool draws) {
  struct Collector final : Observer {
    void on_notice(const std::string& remark) override { notify(remark); }
    void on_rows(std::span<const Row> rows) override {
      for (const Row& row : rows) text.add(row);
      if (keeps_rows) kept.insert(kept.end(), rows.begin(), rows.end());
    }
    Notify notify;
    RowText text;
    bool keeps_rows = false;
    std::vector<Row> kept;
  } collector;
  config.selection.inputs.assign(inputs.begin(), inputs.end());
  config.program = module_file;
  config.command = {"navbench.run"};
  config.command.insert(config.command.end(), inputs.begin(), inputs.end());
  collector.keeps_rows = draws;
  std::array<std::string, 3> texts;
  run_interruptibly([&](const BuildMonitor& monitor) {
    collector.notify = monitor.notify;
    const RunResult result = run(config, collector, monitor.stop);
    if (!result.has_rows && config.resume && !config.is_dry_run && !config.outputs.empty())
      read_results(config.outputs.front(), [&](const Row& row) { collector.text.add(row); });
    texts = {collector.text.json(), dump(result.record), draws ? draw_replay(config, collector.kept) : ""};
  });
  return texts;
}

std::array<std::string, 2> read_for_python(const std::string& file) {
  RowText text;
  Json record;
  run_interruptibly([&](const BuildMonitor& monitor) {
    record = read_results(
        file, [&](const Row& row) { text.add(row); }, monitor.notify);
  });
  return {text.json(), dump(record)};
}

// Each column is its name, and the text of each of its values.
std::string summarise(const std::vector<std::pair<std::string, std::vector<std::string>>>& table,
                      const std::string& record, const std::string& by, const std::string& baseline) {
  std::vector<Row> rows(table.empty() ? 0 : table.front().second.size());
  for (const Column& column : columns()) {
    const auto given = std::ranges::find_if(table, [&](const auto& each) { return each.first == column.name; });
    if (given == table.end()) allow_missing(column);
    for (std::size_t i = 0; given != table.end() && i < rows.size(); ++i) column.parse(given->second.at(i), rows[i]);
  }
  const Json about = Json::parse(record);
  for (const auto& [name, texts] : table) {
    if (std::ranges::count(counters_of(about), name) == 0) continue;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].counters.push_back({name, parse_real(texts.at(i))});
  }
  Summary summary;
  for (const Row& row : rows) summary.add(row);
  summary.add_record(about);
  return summary.table(parse_name<Grouping>(by, "by"), baseline).format(TableFormat::json);
}

// By name, whether it holds text.
std::vector<std::pair<std::string_view, bool>> list_columns() {
  std::vector<std::pair<std::string_view, bool>> listed;
  for (const Column& column : columns())
    listed.emplace_back(column.name, column.is_text() || column.json({}).is_string());
  return listed;
}

}  // namespace

void bind_runs(py::module_& module) {
  py::class_<RunConfig>(module, "Config").def(py::init()).def("set", set_option).def("set_algorithms", set_algorithms);
  module.def("run", run_for_python);
  module.def("read", read_for_python);
  module.def("summarise", summarise);
  module.def("columns", list_columns);
}

}  // namespace navbench

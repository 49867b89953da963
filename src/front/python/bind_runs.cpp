#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pybind11/stl.h>

#include "core/base/names.hpp"
#include "core/base/option_values.hpp"
#include "front/python/bindings.hpp"
#include "front/python/interrupt.hpp"
#include "front/python/python_algorithm.hpp"
#include "front/python/row_columns.hpp"
#include "lab/config/run_options.hpp"
#include "lab/execute/run.hpp"
#include "lab/results/result_format.hpp"
#include "lab/results/result_reader.hpp"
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

// Returns the columns, the record, a picture if one is wanted, and the files that the rows went to.
py::tuple run_for_python(RunConfig config, const std::vector<std::string>& inputs,
                         const std::vector<std::shared_ptr<engine::Map>>& maps, const std::string& module_file,
                         bool draws) {
  struct Collector final : Observer {
    void on_notice(const std::string& remark) override { notify(remark); }
    void on_rows(std::span<const Row> rows) override {
      for (const Row& row : rows) columns.add(row);
      if (keeps_rows) kept.insert(kept.end(), rows.begin(), rows.end());
    }
    Notify notify;
    RowColumns columns{/*rounds_as_files=*/true};
    bool keeps_rows = false;
    std::vector<Row> kept;
  } collector;
  config.selection.inputs.assign(inputs.begin(), inputs.end());
  for (const auto& map : maps) config.selection.loaded_maps.push_back(map->snapshot());
  config.measures_memory = !draws;
  config.program = module_file;
  config.command = {"navbench.run"};
  config.command.insert(config.command.end(), inputs.begin(), inputs.end());
  collector.keeps_rows = draws;
  std::string record;
  std::string picture;
  run_interruptibly([&](const BuildMonitor& monitor) {
    collector.notify = monitor.notify;
    const RunResult result = run(config, collector, monitor.stop);
    if (!result.has_rows && config.resume && !config.is_dry_run && !config.outputs.empty())
      read_results(config.outputs.front(), [&](const Row& row) { collector.columns.add(row); });
    record = dump(result.record);
    if (draws) picture = draw_replay(config, collector.kept);
  });
  py::list written;
  for (const std::string& file : config.outputs) {
    if (file == "-") continue;
    written.append(py::bytes(std::filesystem::absolute(file).string()));
    written.append(py::bytes(std::filesystem::absolute(meta_file_of(file)).string()));
  }
  return py::make_tuple(collector.columns.take(), record, picture, written);
}

// Each one's name, whether it runs without any other code, and the default of each parameter.
py::list list_algorithms() {
  py::list listed;
  for (const Algorithm& algorithm : algorithms()) {
    py::list defaults;
    bool is_built_in = algorithm.origin == Origin::built_in;
    for (const Parameter& parameter : algorithm.parameters) {
      defaults.append(py::make_tuple(parameter.name, parameter.default_value));
      is_built_in = is_built_in && !parameter.default_value.empty();  // as the path of a program has none
    }
    listed.append(py::make_tuple(algorithm.name, is_built_in, defaults));
  }
  return listed;
}

}  // namespace

void bind_runs(py::module_& module) {
  py::class_<RunConfig>(module, "Config").def(py::init()).def("set", set_option).def("set_algorithms", set_algorithms);
  module.def("run", run_for_python);
  module.def("algorithms", list_algorithms);
}

}  // namespace navbench

#include <pybind11/stl.h>

#include "core/base/names.hpp"
#include "front/python/bindings.hpp"
#include "front/python/interrupt.hpp"
#include "front/python/row_columns.hpp"
#include "lab/advice/advice.hpp"
#include "lab/results/result_reader.hpp"
#include "lab/results/run_record.hpp"
#include "lab/results/summary.hpp"

namespace navbench {
namespace {

namespace py = pybind11;

// Returns the columns and the record.
py::tuple read_for_python(const std::string& file) {
  RowColumns rows;
  Json record;
  run_interruptibly([&](const BuildMonitor& monitor) {
    const auto take = [&](const Row& row) {
      if (monitor.stop.stop_requested()) throw Interrupted();
      rows.add(row);
    };
    record = read_results(file, take, monitor.notify);
  });
  return py::make_tuple(rows.take(), dump(record));
}

// What the command line would say of the rows that Python holds.
class PythonResults {
 public:
  explicit PythonResults(std::optional<double> frame_us) { summary_.set_frame_us(frame_us); }

  void add(const py::dict& table, const std::string& record_text) {
    const Json record = Json::parse(record_text);
    summary_.begin(record);
    for_each_row(table, counters_of(record), [&](const Row& row) { summary_.add(row); });
    summary_.add_record(record);
  }

  std::string summary(const std::string& by, const std::string& baseline) const {
    return summary_.table(parse_name<Grouping>(by, "by"), baseline).format(TableFormat::json);
  }

  std::string advice(const DisplayNames& names) const { return dump(to_json(advise(summary_, names))); }
  std::vector<std::string> caveats() const { return summary_.caveats(); }
  std::vector<std::string> remarks() const { return summary_.remarks(); }
  std::map<std::string, std::string> declared_names() const { return summary_.declared_names(); }

 private:
  Summary summary_;
};

// For each record, what sets its problem apart from those of the others.
std::vector<std::string> label_problems(const std::vector<std::string>& records) {
  Summary summary;
  std::vector<std::size_t> problems(records.size());
  std::ranges::transform(records, problems.begin(),
                         [&](const std::string& text) { return summary.begin(Json::parse(text)); });
  std::vector<std::string> labels(records.size());
  std::ranges::transform(problems, labels.begin(),
                         [&](std::size_t problem) { return summary.describe_problem(problem); });
  return labels;
}

}  // namespace

void bind_results(py::module_& module) {
  py::class_<PythonResults>(module, "Results")
      .def(py::init<std::optional<double>>())
      .def("add", &PythonResults::add)
      .def("summary", &PythonResults::summary)
      .def("advice", &PythonResults::advice)
      .def("caveats", &PythonResults::caveats)
      .def("declared_names", &PythonResults::declared_names)
      .def("remarks", &PythonResults::remarks);
  module.def("read", read_for_python);
  module.def("no_rows", [] { return RowColumns().take(); });
  module.def("label_problems", label_problems);
}

}  // namespace navbench

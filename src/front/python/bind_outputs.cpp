#include <pybind11/stl.h>

#include "front/python/bindings.hpp"
#include "io/text/bytes.hpp"
#include "io/text/output_guard.hpp"
#include "lab/tasks/draw/picture_file.hpp"

namespace navbench {

// A Python object outlives any guard, so it remembers its inputs, and names them whenever it is written.
void bind_outputs(pybind11::module_& module) {
  namespace py = pybind11;
  using Files = std::vector<std::string>;
  module.def("noting_inputs", [](const py::function& work, const Files& earlier) {
    const OutputGuard guard;
    std::ranges::for_each(earlier, OutputGuard::protect);
    const py::object result = work();
    py::list files;
    for (const auto& file : guard.inputs()) files.append(py::bytes(file.string()));
    return py::make_tuple(result, files);
  });
  module.def("check_output", [](const std::string& file, const Files& inputs) {
    const OutputGuard guard;
    std::ranges::for_each(inputs, OutputGuard::protect);
    OutputGuard::check(file);
  });
  module.def("write_output", [](const std::string& file, const std::string& content, const Files& inputs) {
    const OutputGuard guard;
    std::ranges::for_each(inputs, OutputGuard::protect);
    write_bytes(file, content);
  });
  module.def("picture_bytes",
             [](const std::string& file, const std::string& svg) { return py::bytes(picture_bytes(file, svg)); });
}

}  // namespace navbench

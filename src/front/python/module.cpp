#include "core/base/build_info.hpp"
#include "core/base/error.hpp"
#include "front/python/bindings.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace navbench;
  module.attr("VERSION") = kBuild.version;
  const auto& input_error = pybind11::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  pybind11::register_exception<Unsupported>(module, "Unsupported", input_error.ptr());
  pybind11::register_exception_translator([](std::exception_ptr error) {
    try {
      std::rethrow_exception(std::move(error));
    } catch (const Interrupted&) {
      PyErr_SetNone(PyExc_KeyboardInterrupt);
    }
  });
  bind_outputs(module);
  bind_results(module);
  bind_runs(module);
  bind_routes(module);
}

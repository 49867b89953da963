#pragma once

#include <pybind11/pybind11.h>

// The parts of navbench._core. What users see, and its documentation, is in the package navbench/.
namespace navbench {

void bind_outputs(pybind11::module_& module);
void bind_runs(pybind11::module_& module);
void bind_results(pybind11::module_& module);
void bind_routes(pybind11::module_& module);

}  // namespace navbench

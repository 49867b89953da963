#pragma once

#include <pybind11/pybind11.h>

#include "algorithms/registry.hpp"

namespace navbench {

// From a text, or from an Adapter of navbench/algorithm.py, which becomes a plug-in that lives in this process.
std::vector<Spec> specs_from(const pybind11::handle& algorithm);

}  // namespace navbench

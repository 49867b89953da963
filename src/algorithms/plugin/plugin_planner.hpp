#pragma once

#include "core/search/algorithm.hpp"
#include "navbench/plugin.h"

namespace navbench {

// A declaration as plugin.h has it, with the values of its parameters. A Python algorithm is one too.
struct Plugin {
  std::shared_ptr<const navbench_algorithm> declaration;
  std::string name;  // of its index, in reports
  std::vector<std::string> texts;
  std::vector<double> values;
};

// Without parameters. Throws InputError, without a place, where the declaration makes no sense.
Algorithm describe_plugin(const std::shared_ptr<const Plugin>& plugin);

}  // namespace navbench

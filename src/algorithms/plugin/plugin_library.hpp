#pragma once

#include <span>

#include "core/search/algorithm.hpp"

namespace navbench {

// The registry's row, which stands for any plug-in.
Algorithm plugin_algorithm();

// The one that these `key=value` name. Where its file is no usable plug-in, the result has a load_error, so that the
// other algorithms can still run. Throws InputError, without a place, for a wrong parameter.
Algorithm load_plugin(const std::vector<std::string_view>& assignments);

}  // namespace navbench

#pragma once

#include "lab/results/table.hpp"

namespace navbench {

// Puts names in place of specs in a summary's table. Each of `names` is SPEC=NAME, in which both may hold further
// equals signs: the spec is the longest of `specs` that fits. Throws InputError.
void use_display_names(Table& table, const std::vector<std::string>& names, const std::vector<std::string_view>& specs);

}  // namespace navbench

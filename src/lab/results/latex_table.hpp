#pragma once

#include <string>

#include "lab/results/table.hpp"

namespace navbench {

// For booktabs and graphicx. Each tabular shrinks to the line's width where it must, and the best values are bold.
std::string format_latex(const Table& table);

}  // namespace navbench

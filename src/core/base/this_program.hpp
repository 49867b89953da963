#pragma once

#include <filesystem>

namespace navbench {

// A path by which the running program's file can be read.
std::filesystem::path this_program();

}  // namespace navbench

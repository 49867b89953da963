#pragma once

#include <functional>
#include <string>

namespace navbench {

// Receives remarks that stop nothing, such as "skipped line 1 as a title".
using Notify = std::function<void(const std::string&)>;

inline void ignore_notice(const std::string& /*remark*/) {}

}  // namespace navbench

#pragma once

#include <functional>
#include <string>

namespace navbench {

// Where remarks go that stop nothing. Set before any thread starts; it is then called from all of them.
inline std::function<void(const std::string&)> notice_sink = [](const std::string&) {};

inline void notify(const std::string& remark) { notice_sink(remark); }

}  // namespace navbench

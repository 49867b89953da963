#pragma once

#include <functional>
#include <stop_token>
#include <thread>

#include <pybind11/pybind11.h>

#include "core/world/build_progress.hpp"

namespace navbench {

// Calls `look` every few milliseconds until it is destroyed.
std::jthread start_watching(std::function<void()> look);

// Does the work without the interpreter's lock. Ctrl-C requests the monitor's stop, and then raises KeyboardInterrupt.
// Notices go to the logger "navbench".
void run_interruptibly(const std::function<void(const BuildMonitor&)>& work);

}  // namespace navbench

#pragma once

#include <sys/types.h>

#include "core/base/clock.hpp"

namespace navbench {

// What the system knows of how threads spend their time. Each of these is a system call.

Nanoseconds thread_cpu_now();
Nanoseconds process_cpu_now();

// How often this thread has given up its core to sleep or to wait.
std::int64_t count_voluntary_waits();

// For how long this process or thread has been ready to run while others had the cores; 0 where the system does not
// say.
Nanoseconds time_waiting_for_core(pid_t id);
pid_t this_thread_id();

}  // namespace navbench

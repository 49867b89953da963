#pragma once

#include <functional>
#include <stop_token>

#include "core/base/error.hpp"
#include "core/base/notice.hpp"
#include "lab/execute/failure.hpp"

namespace navbench {

// How the parts of one run reach whoever started it. Any of the run's threads may use it, between timings.
struct RunContext {
  Notify notify = ignore_notice;
  std::function<void(std::size_t)> progress = [](std::size_t /*new_answers*/) {};
  std::stop_token stop;
  Attempt attempt = {};
  bool shares_process = false;  // with other jobs, so that its processor time is not one algorithm's

  void throw_if_stopped() const {
    if (stop.stop_requested()) throw Interrupted();
  }
};

}  // namespace navbench

#pragma once

#include <cstddef>
#include <string>

#include "core/base/error.hpp"

namespace navbench {

// Stops the building of an index that would outgrow its `memory` parameter.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t megabytes) : megabytes_(megabytes) {}

  // Throws Unsupported.
  void spend(std::size_t bytes) {
    spent_ += bytes;
    if (spent_ / 1'000'000 < megabytes_) return;
    throw Unsupported("its index would pass " + std::to_string(megabytes_) +
                      " MB; raise the parameter memory, as in :memory=" + std::to_string(4 * megabytes_));
  }

 private:
  std::size_t megabytes_;
  std::size_t spent_ = 0;
};

}  // namespace navbench

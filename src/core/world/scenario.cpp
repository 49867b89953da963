#include "core/world/scenario.hpp"

#include <algorithm>
#include <cmath>

namespace navbench {

bool Scenario::agrees(double stated, double measured) const {
  double last_digit = std::pow(10.0, -max_decimals);
  if (stated > 0) {
    last_digit = std::max(last_digit, std::pow(10.0, std::floor(std::log10(stated)) - max_significant_digits + 1));
  }
  return std::abs(measured - stated) <= last_digit + 1e-6 * stated;
}

}  // namespace navbench

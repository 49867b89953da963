#include "lab/config/timing_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "lab/results/columns.hpp"

namespace navbench {

std::vector<std::string> TimingOptions::counter_names() const {
  std::vector<std::string> names;
  for (const Spec& spec : specs) {
    const std::vector<std::string>& own = spec.algorithm().counters;
    if (own.size() > kMaxCounters)
      throw InputError(fmt::format("{} has {} counters; the maximum is {}", spec.text(), own.size(), kMaxCounters));
    for (const std::string& name : own) {
      if (!is_counter_name(name) || std::ranges::count(own, name) > 1) {
        throw InputError(
            fmt::format("{} cannot call a counter {}; choose a name that no other column has, of up to 40 small "
                        "letters, digits and underscores, with a letter first",
                        spec.text(), quote(name)));
      }
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

}  // namespace navbench

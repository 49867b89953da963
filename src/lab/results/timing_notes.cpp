#include "lab/results/timing_notes.hpp"

#include "lab/results/run_record.hpp"

namespace navbench {

void TimingNotes::add(const TimingNotes& more) {
  retaken += more.retaken;
  disturbed += more.disturbed;
  if (more.passes) passes = std::min(passes.value_or(*more.passes), *more.passes);
  max_passes = std::max({max_passes, more.max_passes, more.passes.value_or(0)});
  warnings.insert(more.warnings.begin(), more.warnings.end());
}

TimingNotes TimingNotes::from(const Json& object) {
  const auto count = [&](const std::string& path) {
    const Json value = find_in(object, path);
    return value.is_number_integer() ? value.get<std::int64_t>() : 0;
  };
  TimingNotes notes{count("/retaken_samples"), count("/disturbed_samples")};
  if (count("/passes") > 0) notes.passes = count("/passes");
  notes.max_passes = count("/max_passes");
  for (const std::string& warning : texts_in(find_in(object, "/timing_warnings"))) notes.warnings.insert(warning);
  return notes;
}

Json TimingNotes::to_json() const {
  return {{"retaken_samples", retaken},
          {"disturbed_samples", disturbed},
          {"passes", passes ? Json(*passes) : Json()},
          {"max_passes", std::max(max_passes, passes.value_or(0))},
          {"timing_warnings", warnings}};
}

}  // namespace navbench

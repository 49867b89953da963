#include "lab/results/timing_notes.hpp"

#include "lab/results/run_record.hpp"

namespace navbench {

void TimingNotes::add(const TimingNotes& more) {
  retaken += more.retaken;
  corrected += more.corrected;
  warnings.insert(more.warnings.begin(), more.warnings.end());
}

TimingNotes TimingNotes::from(const Json& object) {
  const auto count = [&](const std::string& path) {
    const Json value = find_in(object, path);
    return value.is_number_integer() ? value.get<std::int64_t>() : 0;
  };
  TimingNotes notes{count("/retaken_samples"), count("/corrected_samples")};
  for (const Json& warning : find_in(object, "/timing_warnings")) {
    if (warning.is_string()) notes.warnings.insert(warning.get<std::string>());
  }
  return notes;
}

Json TimingNotes::to_json() const {
  return {{"retaken_samples", retaken}, {"corrected_samples", corrected}, {"timing_warnings", warnings}};
}

}  // namespace navbench

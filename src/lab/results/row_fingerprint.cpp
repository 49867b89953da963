#include "lab/results/row_fingerprint.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/ranges.h>
#include <zlib.h>

#include "lab/results/run_record.hpp"

namespace navbench {

void RowFingerprint::add(const Row& row) {
  const double measured =
      row.time_ns ? static_cast<double>(*row.time_ns) : std::round(100 * row.cost_or_length().value_or(0));
  const std::array<double, 3> facts{static_cast<double>(row.query), static_cast<double>(row.status), measured};
  const auto hash = static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(facts.data()), sizeof facts));
  ++count_;
  if (smallest_.size() == kKept && hash > *smallest_.rbegin()) return;
  smallest_.insert(hash);
  if (smallest_.size() > kKept) smallest_.erase(std::prev(smallest_.end()));
}

// The whole lists every hash up to its greatest. Most must be there, as a user may have corrected a row.
bool RowFingerprint::is_part_of(const RowFingerprint& whole) const {
  const auto end = whole.smallest_.size() < kKept ? smallest_.end() : smallest_.upper_bound(*whole.smallest_.rbegin());
  const auto known =
      std::count_if(smallest_.begin(), end, [&](std::uint32_t hash) { return whole.smallest_.contains(hash); });
  return count_ == 0 || 10 * known > 9 * std::distance(smallest_.begin(), end);
}

Json RowFingerprint::to_json() const {
  return {{"count", count_}, {"fingerprint", fmt::format("{:x}", fmt::join(smallest_, " "))}};
}

RowFingerprint RowFingerprint::from(const Json& object) {
  RowFingerprint rows;
  if (const Json count = find_in(object, "/count"); count.is_number_unsigned()) rows.count_ = count;
  const Json text = find_in(object, "/fingerprint");
  std::istringstream hashes(text.is_string() ? text.get<std::string>() : "");
  for (std::uint32_t hash = 0; hashes >> std::hex >> hash;) rows.smallest_.insert(hash);
  return rows;
}

}  // namespace navbench

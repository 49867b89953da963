#pragma once

#include <set>

#include "lab/results/columns.hpp"

namespace navbench {

// Lets a record prove that it belongs to its rows. It holds their number, and the smallest hashes of what each
// measured, so it still knows them after they are sorted, filtered, or saved by a spreadsheet.
class RowFingerprint {
 public:
  void add(const Row& row);
  std::size_t count() const { return count_; }
  bool operator==(const RowFingerprint&) const = default;

  // Whether these rows are all or some of those.
  bool is_part_of(const RowFingerprint& whole) const;

  Json to_json() const;
  static RowFingerprint from(const Json& object);

 private:
  static constexpr std::size_t kKept = 64;

  std::size_t count_ = 0;
  std::set<std::uint32_t> smallest_;
};

}  // namespace navbench

#pragma once

#include <map>
#include <set>

#include "lab/results/columns.hpp"

namespace navbench {

// What the rows of a result were asked, apart from their own ends and radius: the maps, how they were read, the
// movement rule and the sight. Rows may be compared only where all of that is the same.
class Problem {
 public:
  // The options of a run that are part of it.
  static constexpr std::array<std::string_view, 17> kOptions = {
      "blocked",   "bounds",  "crs",  "terrain", "moves", "diagonal_cost", "costs", "step_cost", "cell_size",
      "endpoints", "nearest", "only", "up",      "links", "bake",          "sight", "edit_every"};

  // Of a result that has lost its record nothing is known, so it differs from none.
  explicit Problem(const Json& record = {});

  // Each option or map in which they differ, with this problem's value, as in "--blocked 1". Empty for the same
  // problem.
  std::set<std::string> differences_from(const Problem& other) const;

  // The same problem, on further maps.
  void extend(const Problem& same) { facts_.insert(same.facts_.begin(), same.facts_.end()); }

 private:
  std::map<std::string, std::string> facts_;  // by the flag, or by the map's set and name
};

}  // namespace navbench

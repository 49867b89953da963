#include "lab/config/suitable_algorithms.hpp"

namespace navbench {

std::vector<Spec> suitable_algorithms(bool has_cells, const MovementRule& rule, std::span<const double> radii) {
  std::vector<std::string> lists;
  if (has_cells) lists.emplace_back(rule.is_uniform() ? "astar,jps,jps+" : "astar,alt,pra");
  if (!has_cells || rule.is_default())
    lists.emplace_back(std::ranges::max(radii) > 0 ? "tangent,tra,tra:f=1" : "polyanya,tra,tra:f=1");
  return parse_specs(lists);
}

}  // namespace navbench

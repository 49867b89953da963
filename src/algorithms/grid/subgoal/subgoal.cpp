// Subgoal graphs (Uras, Koenig and Hernández, 2013), with jump points as the subgoals (Harabor and others, 2019).

#include "algorithms/grid/subgoal/subgoal_planner.hpp"

namespace navbench {
namespace {

std::unique_ptr<Planner> make_subgoal_planner(World& world, const Settings& settings) {
  const std::string& index = settings.text("index");
  if (index == "ch") return make_upward_search(world, settings);
  return index == "hub" ? make_label_search(world, settings) : make_plain_subgoal_search(world, settings);
}

}  // namespace

Algorithm subgoal_algorithm() {
  return Algorithm{"subgoal",
                   Model::grid,
                   "a graph of the cells at convex corners, plain, contracted or with hub labels",
                   "optimal",
                   kInfinity,
                   {{"index",
                     "plain",
                     "what is built on the graph: nothing, a contraction hierarchy, or hub labels",
                     Parameter::Kind::choice,
                     0,
                     0,
                     {"plain", "ch", "hub"}},
                    {"memory", "1024", "the maximum megabytes of the indexes while the links and labels are built",
                     Parameter::Kind::integer, 1, 16000}},
                   make_subgoal_planner}
      .taking(Rules::uniform);
}

}  // namespace navbench

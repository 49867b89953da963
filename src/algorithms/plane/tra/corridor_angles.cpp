#include "algorithms/plane/tra/corridor_angles.hpp"

#include "algorithms/plane/tra/paper_bounds.hpp"

namespace navbench {

CorridorAngles::CorridorAngles(World& world)
    : mesh_(world.index<NavMesh>().mesh()), reduction_(world.index<Reduction>()) {
  sum_from(0);
}

void CorridorAngles::sum_from(std::uint32_t first_step) {
  sums_.resize(reduction_.step_count());
  for (std::uint32_t step = first_step; step < sums_.size(); ++step) {
    const EdgeId entry = reduction_.step(step).entry;
    const bool is_first = step == reduction_.corridor(reduction_.position(entry).corridor).first_step;
    sums_[step] = is_first ? 0 : sums_[step - 1] + angle_crossed(mesh_, reduction_.step(step - 1).entry, entry);
  }
}

std::unique_ptr<IndexUpdater> CorridorAngles::make_updater(const GridMap& /*map*/, double /*radius*/) {
  sum_from(0);
  return std::make_unique<FunctionUpdater>([this](const GridChange& /*change*/) {
    sum_from(reduction_.first_new_step());
    return false;
  });
}

}  // namespace navbench

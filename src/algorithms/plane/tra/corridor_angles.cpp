#include "algorithms/plane/tra/corridor_angles.hpp"

#include "algorithms/plane/tra/paper_bounds.hpp"
#include "algorithms/plane/tra/reduction.hpp"

namespace navbench {

CorridorAngles::CorridorAngles(World& world) {
  const Mesh& mesh = world.index<NavMesh>().mesh();
  const auto& reduction = world.index<Reduction>();
  sums_.resize(reduction.step_count());
  for (std::uint32_t step = 0; step < sums_.size(); ++step) {
    const EdgeId entry = reduction.step(step).entry;
    if (step == reduction.corridor(reduction.position(entry).corridor).first_step) continue;
    sums_[step] = sums_[step - 1] + angle_crossed(mesh, reduction.step(step - 1).entry, entry);
  }
}

}  // namespace navbench
